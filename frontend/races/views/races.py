"""Finding a race, and playing one, against people or a ghost."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.races.views.rooms import QUEUED_IN
from frontend.runs.views.play import play_context
from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES, rules_for
from games.errors import BadInputError, NotFoundError
from games.infra.clock import now_ms, to_ms
from games.races.actions.ghosts import race_any_ghost, race_ghost
from games.races.actions.rooms import NEW_ROOMS, join_quick_match, open_room
from games.races.actions.settling import settled_room
from games.races.models import SEATS, Ghost, Room
from games.races.presenting import room_json
from games.races.queries.ghosts import ghost_name, time_on_puzzles_ms
from games.runs.actions.settling import settled_run
from games.runs.limits import NEW_RUNS
from games.runs.models import Run

_RECENT_ROOMS = 5


@require_safe
@never_cache
def races(request: HttpRequest) -> HttpResponse:
    code, problem = request.GET.get("code", ""), ""
    if code:
        try:
            return redirect("room", code=Room.objects.by_code(code).code)
        except NotFoundError as error:
            problem = error.message
    player = visitor(request)
    private = Room.objects.filter(quick=False).order_by("-pk")
    context = {
        "games": GAMES.values(),
        "seats": SEATS,
        "rooms": private.filter(seats__player=player)[:_RECENT_ROOMS] if player else [],
        "code": code,
        "problem": problem,
    }
    return render(request, "races/races.html", context, status=404 if problem else 200)


@require_POST
def find_race(request: HttpRequest, game: str) -> HttpResponse:
    game, against = rules_for(game).name, request.POST.get("against")
    request.session.pop(QUEUED_IN, None)
    if against == "ghost":
        NEW_RUNS.spend(request)
        return redirect("race", run_id=race_any_ghost(ensure_player(request), game).id)
    if against not in ("anyone", "friends"):
        # Translators: anyone, friends and ghost are the values that a form may send.
        raise BadInputError(_("A race is against anyone, friends or a ghost."))
    NEW_ROOMS.spend(request)
    enter = join_quick_match if against == "anyone" else open_room
    room = enter(ensure_player(request), game)
    if room.quick and not room.race_id:
        request.session[QUEUED_IN] = room.code
    return redirect("room", code=room.code)


@require_POST
def ghost(request: HttpRequest, run_id: str) -> HttpResponse:
    NEW_RUNS.spend(request)
    original = settled_run(run_id, visitor(request))
    return redirect("race", run_id=race_ghost(ensure_player(request), original).id)


@require_safe
@never_cache
def race(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_run(run_id, visitor(request))
    if run.ended_at:
        return redirect("result", run_id=run.id)
    if ghost := Ghost.objects.filter(run=run).first():
        context = {"ghost": _ghost_json(run, ghost), "recorded": ghost.recorded}
        return render(request, "races/ghost.html", {**play_context(run), **context})
    if run.race:
        room = room_json(settled_room(run.race.room.code), run.player_id)
        return render(request, "races/race.html", {**play_context(run), "room": room})
    return render(request, "runs/play.html", play_context(run))


def _ghost_json(run: Run, ghost: Ghost) -> dict[str, Any]:
    return {
        "name": ghost_name(ghost),
        "pace": ghost.pace,
        "lives": run.rules.lives,
        "elapsed_ms": time_on_puzzles_ms(run),
        "ends_in_ms": max(0, to_ms(run.closes_at) - now_ms()) if run.closes_at else None,
    }
