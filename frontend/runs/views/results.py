"""The result screen: where a run ends, and what a shared link opens."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.accounts.forms import sign_up_form_class
from frontend.runs import endings, sharing
from frontend.runs.gains import gains_context
from frontend.runs.offers import next_offer
from frontend.training.context import training_result_context
from frontend.trust.results import held_context
from frontend.web import charts
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.curation.queries import test_play_origin
from games.dailies.actions.days import today
from games.engine.rules import GAMES, Rules
from games.engine.transitions import IDLE_LIMIT_MS
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leaderboards.queries.leaderboards import Placing
from games.leagues.models import MAX_MEMBERS
from games.ratings.models import RatedRun
from games.runs.actions.settling import settled_listed_run
from games.runs.models import Mode, Run, Verdict
from games.runs.queries.records import best_score, streak
from games.runs.queries.runs import is_rankable
from games.trust.queries import FRESH_MODES


@require_safe
@never_cache
def result(request: HttpRequest, run_id: str) -> HttpResponse:
    viewer = visitor(request)
    run = settled_listed_run(run_id, viewer)
    if not run.ended_at:
        return redirect("play", run_id=run.id)
    check = None
    if run.mode == Mode.CHECK and run.player == viewer:
        # A check ends on the result of the run that it was for, with the rank that it won.
        check, run = run, run.check_try.hold.run
    placing, bars = _standing(run, viewer)
    context = {
        "check": check,
        "run": run,
        "rules": run.rules,
        "has_result": endings.has_result(run),
        "is_part_result": endings.is_part_result(run),
        "closed_by": endings.closed_by(run),
        "placing": placing,
        "is_listed": _is_listed(run),
        "event": None if _has_lost_its_event(run, viewer) else run.event,
        "bars": bars,
        "occasion": sharing.occasion(run),
        "summary": sharing.summary(run, placing),
        "in_par": sharing.count_in_par(run) if run.mode == Mode.TRAINING else None,
    }
    if run.player != viewer:
        return render(request, "runs/results/shared.html", context)
    return render(
        request, "runs/results/own.html", context | _for_its_player(request, run, placing)
    )


def _standing(run: Run, viewer: Player | None) -> tuple[Placing | None, list[charts.Bar]]:
    """Where the run stands in its contest. Only its player is told a place that it would have."""
    is_shown = run.player == viewer or _is_listed(run)
    if not (run.contest and is_shown and is_rankable(run)) or _has_lost_its_event(run, viewer):
        return None, []
    board = settled_day_leaderboard(run.contest)
    placing = board.placing_of(run.player)
    if placing is None or placing.out_of == 1:
        return placing, []
    if board.league:
        scores = Counter(row.score or 0 for row in board.page_after(limit=MAX_MEMBERS).rows)
    else:
        scores = Counter(board.histogram())
    if not _is_listed(run) or not scores[run.score]:
        scores[run.score] += 1
    return placing, charts.histogram(scores, marked=run.score)


def _is_listed(run: Run) -> bool:
    """Whether a run of this player that ranks has a row on its contest's own leaderboard."""
    is_in_a_league = run.event is not None and not run.event.is_site_wide
    return not run.player.is_guest and (is_in_a_league or not run.player.is_private)


def _has_lost_its_event(run: Run, viewer: Player | None) -> bool:
    """A player keeps their run when they leave its event's league, or the league is deleted."""
    return run.event is not None and not run.event.is_visible_to(viewer)


def _for_its_player(request: HttpRequest, run: Run, placing: Placing | None) -> dict[str, Any]:
    player, current = run.player, today(run.game)
    days_in_a_row = streak(player, current)
    # A rank that is not on the leaderboard is not theirs to pass on.
    held_place = placing if _is_listed(run) else None
    opens_to_all = not player.is_private and (run.event is None or run.event.is_site_wide)
    has_page = opens_to_all and (held_place or run.puzzle_set.is_public)
    page = reverse("result", args=[run.id]) if has_page else "/"
    share_text = sharing.share_text(
        run,
        held_place,
        streak=days_in_a_row if run.counting and run.day == current else 0,
        url=request.build_absolute_uri(page),
    )
    return {
        "tiles": sharing.tiles(run),
        "streak": days_in_a_row,
        "best": best_score(player, run.game),
        "why_unranked": None if placing else _why_unranked(run),
        "share_text": share_text if endings.has_result(run) and run.mode != Mode.TEST else "",
        "was_contest": endings.is_contest(run),
        "idle_hours": IDLE_LIMIT_MS // 3_600_000,
        "draft": test_play_origin(run),
        "unplayed": _unplayed_dailies(player),
        "form": sign_up_form_class()(),
        "rated": RatedRun.objects.filter(run=run).first() if run.mode in FRESH_MODES else None,
        **gains_context(run, None if player.is_guest else placing),
        **held_context(run),
        **(training_result_context(run) if run.mode == Mode.TRAINING else {}),
    }


def _why_unranked(run: Run) -> str:
    """Names a branch of `runs/results/_why_unranked.html`."""
    is_held = run.verdict == Verdict.HELD and (run.counting or run.race_id)
    if is_held or run.verdict == Verdict.REMOVED:
        return run.verdict
    if not endings.has_result(run):
        return "abandoned"
    if run.mode not in (Mode.DAILY, Mode.EVENT):
        return "mode"
    if run.contest and run.contest.is_void:
        return "void"
    if _has_lost_its_event(run, run.player):
        return "left"
    return "saw_set" if run.counting else "merged"


def _unplayed_dailies(player: Player) -> list[Rules]:
    return [rules for rules in GAMES.values() if next_offer(player, rules).mode == Mode.DAILY]
