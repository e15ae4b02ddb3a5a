"""Starting a run and playing it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.training.context import training_context
from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import visitor
from games.engine.rules import rules_for
from games.errors import BadInputError
from games.runs.actions.settling import settled_run
from games.runs.actions.starting import start_daily, start_practice
from games.runs.limits import NEW_RUNS
from games.runs.models import Mode, Run
from games.runs.queries.records import best_score
from games.trust.queries import terms_of_check
from games.web.browsers import browser_of

SHORT_SET = 10


@require_POST
def start(request: HttpRequest, game: str) -> HttpResponse:
    """One tap from anywhere to a puzzle: a visitor who is nobody yet becomes a guest."""
    rules = rules_for(game)
    mode = request.POST.get("mode")
    if mode not in (Mode.DAILY, Mode.PRACTICE):
        # Translators: "daily" and "practice" are a form's values, and stay English.
        raise BadInputError(_("A run's mode is daily or practice."))
    NEW_RUNS.spend(request)
    player = ensure_player(request)
    if mode == Mode.DAILY:
        run, _is_new = start_daily(player, rules.name, browser_of(request))
    else:
        run = start_practice(player, rules.name)
    return redirect("play", run_id=run.id)


@require_safe
@never_cache
def play(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_run(run_id, visitor(request))
    if run.ended_at:
        return redirect("result", run_id=run.id)
    if run.mode in (Mode.RACE, Mode.GHOST):
        return redirect("race", run_id=run.id)
    if run.mode == Mode.CHECK:
        context = play_context(run) | {"terms": terms_of_check(run)}
        return render(request, "trust/check.html", context)
    if run.mode == Mode.TRAINING:
        get_token(request)  # Asking for a hint needs the CSRF cookie.
        return render(request, "training/play.html", play_context(run) | training_context(run))
    return render(request, "runs/play.html", play_context(run))


def play_context(run: Run) -> dict[str, Any]:
    """What `runs/play.html` needs. It holds no puzzle: those come only over the socket."""
    best = best_score(run.player, run.game)
    return {
        "run": run,
        "rules": run.rules,
        "best": best,
        "chases_best": run.fresh and best is not None,
        "shows_length": _is_played_to_its_end(run),
        "is_timed": run.rules.time_limit_ms is not None,
        "hearts": range(run.rules.lives or 0),
        "board_module": f"js/boards/{run.game}/index.js",
    }


def _is_played_to_its_end(run: Run) -> bool:
    """Lives end a long set well before its last puzzle, so its length would only discourage."""
    return not run.rules.lives or run.mode == Mode.CHECK or run.course().total <= SHORT_SET
