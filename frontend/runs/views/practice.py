"""Practice that does not begin from the home page: on a friend's set, or at a later puzzle."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import visitor
from games.engine.rules import rules_for
from games.review.actions import play_same_set, settled_open_run_on
from games.runs.actions.settling import settled_run
from games.runs.actions.starting import require_public, start_practice
from games.runs.limits import NEW_RUNS


@require_http_methods(["GET", "HEAD", "POST"])
def same_set(request: HttpRequest, run_id: str) -> HttpResponse:
    """Opening the link only invites, so that a chat program's preview starts no run."""
    run = settled_run(run_id, visitor(request))
    require_public(run)
    if request.method == "POST":
        NEW_RUNS.spend(request)
        return redirect("play", run_id=play_same_set(ensure_player(request), run).id)
    context = {
        "run": run,
        "is_own": run.player == visitor(request),
        "open_run": settled_open_run_on(visitor(request), run.puzzle_set_id, run.offset),
        "first_puzzle": json.dumps(run.puzzle_set.puzzles[run.offset]),
    }
    return render(request, "runs/same_set.html", context)


@require_POST
def from_puzzle(request: HttpRequest, game: str, start_at: int) -> HttpResponse:
    rules = rules_for(game)
    NEW_RUNS.spend(request)
    return redirect("play", run_id=start_practice(ensure_player(request), rules.name, start_at).id)
