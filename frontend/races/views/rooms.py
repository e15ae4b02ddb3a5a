"""A room's page, which is its lobby, its track and its podium in turn, and what is done there."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.actions.credentials import ensure_player
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.curation.queries import raceable_drafts
from games.errors import BadInputError, ConflictError, NotAllowedError
from games.races.actions.presence import mark_caller_present
from games.races.actions.races import call_rematch, end_race, start_race
from games.races.actions.rooms import join_room, leave_room, readmit_removed, remove_from_lobby
from games.races.actions.settling import settled_room, settled_round
from games.races.models import SEATS, Room
from games.races.presenting import room_json
from games.races.queries.rooms import RoomState
from games.runs.limits import NEW_RUNS
from games.web.spreadsheets import Extension, table_response
from games.web.versions import seen_version

QUEUED_IN = "queued_in"
"""Where the session holds the code of the quick match that its player is waiting in."""


class RemoveForm(forms.Form):
    seat = forms.IntegerField()


class StartForm(forms.Form):
    draft = forms.IntegerField(required=False)
    watch = forms.BooleanField(required=False)


@require_safe
@never_cache
def room(request: HttpRequest, code: str, projector: bool = False) -> HttpResponse:
    player = visitor(request)
    # Even the projector names whom its visitor may see, so that a teacher's screen names the class.
    state = settled_room(code).seen_by(player.pk if player else None)
    viewer_id = player.pk if player and not projector else None
    racer = state.racer_of(viewer_id)
    if racer and request.session.get(QUEUED_IN) == state.room.code:
        del request.session[QUEUED_IN]
    if racer and not racer.done:
        return redirect("race", run_id=racer.run_id)
    # Whoever comes from a race sees its podium, even if a rematch has been called by then.
    came_from = request.GET.get("round", "")
    if came_from in map(str, range(1, state.room.round)):
        return redirect("past-race", code=state.room.code, number=came_from)
    was_queued = not projector and request.session.get(QUEUED_IN) == state.room.code
    if was_queued and state.race and not racer and not state.seat_of(viewer_id):
        return render(request, "races/left_behind.html", {"room": state.room})
    context = {
        "is_removed": viewer_id in state.room.removed,
        "removed_count": len(state.room.removed),
        **_context(state, viewer_id),
        "projector": projector,
        "seated": state.seat_of(viewer_id),
        "racer": racer,
        "seats": SEATS,
        "link": _link(request, state.room),
        "drafts": [] if state.race else raceable_drafts(state.room.game, player),
        "earlier_rounds": range(state.room.round - 1, 0, -1),
    }
    return render(request, "races/room.html", context)


@require_safe
@never_cache
def past_race(request: HttpRequest, code: str, number: int) -> HttpResponse:
    player = visitor(request)
    viewer_id = player.pk if player else None
    context = _context(settled_round(code, number).seen_by(viewer_id), viewer_id)
    return render(request, "races/past_race.html", context)


@require_safe
@never_cache
def standings_csv(
    request: HttpRequest, code: str, number: int, extension: Extension = "csv"
) -> HttpResponse:
    player = visitor(request)
    state = settled_round(code, number).seen_by(player.pk if player else None)
    header = ("rank", "name", "score", "solved", "time_ms", "run")
    rows = (
        (rank, racer.name, racer.score, racer.solved, racer.time_ms, racer.replay_id)
        for rank, racer in state.standings
    )
    return table_response(f"{state.room.game}-race-{number}", extension, header, rows)


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    image = BytesIO()
    qr = segno.make_qr(_link(request, Room.objects.by_code(code)))
    qr.save(image, kind="svg", light="#fff", border=3, omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = Room.objects.by_code(code)  # A wrong code should not make a guest.
    with _refusal_as_message(request):
        join_room(code, ensure_player(request))
        if room.quick and not room.race_id:
            request.session[QUEUED_IN] = room.code
    return redirect("room", code=code)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    with _refusal_as_message(request):
        leave_room(code, _caller(request, code))
        request.session.pop(QUEUED_IN, None)
    return redirect("races")


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    form = StartForm(request.POST)
    if not form.is_valid():
        raise BadInputError(_("Choose the puzzles from the list."))
    NEW_RUNS.spend(request)
    with _refusal_as_message(request):
        wanted, host = form.cleaned_data, _caller(request, code)
        start_race(code, host, wanted["draft"], not wanted["watch"], seen_version(request))
    return redirect("room", code=code)


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    with _refusal_as_message(request):
        call_rematch(code, _caller(request, code), seen_version(request))
    return redirect("room", code=code)


@require_POST
def end(request: HttpRequest, code: str) -> HttpResponse:
    with _refusal_as_message(request):
        end_race(code, _caller(request, code), seen_version(request))
    return redirect("room", code=code)


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    form = RemoveForm(request.POST)
    if not form.is_valid():
        raise BadInputError(_("Choose a player from the list."))
    with _refusal_as_message(request):
        remove_from_lobby(code, _caller(request, code), form.cleaned_data["seat"])
    return redirect("room", code=code)


@require_POST
def readmit(request: HttpRequest, code: str) -> HttpResponse:
    with _refusal_as_message(request):
        readmit_removed(code, _caller(request, code))
        messages.success(request, _("They can join again."))
    return redirect("room", code=code)


def _context(state: RoomState, viewer_id: int | None) -> dict[str, Any]:
    heat = state.heat_standings(viewer_id)
    return {
        "room": room_json(state, viewer_id),
        "rules": state.room.rules,
        "standings": heat or state.standings,
        "in_heat": bool(heat),
        "race": state.race,
        "viewer_id": viewer_id,
    }


def _link(request: HttpRequest, room: Room) -> str:
    return request.build_absolute_uri(reverse("room", kwargs={"code": room.code}))


def _caller(request: HttpRequest, code: str) -> Player:
    player = visitor(request)
    mark_caller_present(code, player)
    if player is None:
        raise NotAllowedError(_("You have no seat in this room."))
    return player


@contextmanager
def _refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """A room changes while its page is open, so a refusal leads back to it with the reason."""
    try:
        yield
    except (ConflictError, NotAllowedError) as error:
        messages.warning(request, error.message)
