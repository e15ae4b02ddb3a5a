"""Reading rooms after settling those of their runs that have fallen due."""

from collections.abc import Callable, Collection
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import NotFoundError
from games.races.actions.finishing import finish_race_if_done
from games.races.actions.resigning import cut_short
from games.races.models import Cause, Room, Seat
from games.races.queries.races import racers_of
from games.races.queries.rooms import RoomPhase, RoomState, room_states, with_progress
from games.runs.actions.settling import settle_overdue, settling_cutoff
from games.runs.models import Run


def settled_rooms(room_ids: Collection[int]) -> dict[int, RoomState]:
    states = _settled(partial(room_states, room_ids))
    for room_id, state in states.items():
        if state.phase is RoomPhase.RACING:
            _note_lapsed_leases(state)
        if state.race and state.waits_only_for_the_absent:
            cut_short(state.race, Cause.ABSENCE)
            states[room_id] = room_states([room_id])[room_id]
    return states


def settled_progress(states: Collection[RoomState]) -> dict[int, RoomState]:
    """The same rooms, with only their runs read again."""
    return _settled(partial(with_progress, states))


def settled_room(code: str) -> RoomState:
    room = Room.objects.by_code(code)
    state = settled_rooms([room.pk])[room.pk]
    if state.race and state.phase is RoomPhase.FINISHED and not state.race.finished_at:
        # No ending announced it, as when its last open run was deleted from the database.
        finish_race_if_done(state.race.pk)
    return state


def settled_round(code: str, number: int) -> RoomState:
    """The room as one of its races left it."""
    room = Room.objects.by_code(code)
    if race := room.races.filter(round=number).first():
        settle_overdue(race.runs.all())
        state = RoomState(room, race, [], racers_of([race])[race.pk], timezone.now())
        if state.phase is RoomPhase.FINISHED:
            return state
    raise NotFoundError(_("That race has not finished, or was never run."))


def _note_lapsed_leases(state: RoomState) -> None:
    """Their absence counts from now, so a restart or a step of the clock ends nobody's race."""
    lapsed = [seat.seat_id for seat in state.seated if not (seat.present or seat.away_since)]
    if lapsed:
        seats = Seat.objects.filter(pk__in=lapsed, present_until__lte=state.read_at)
        seats.filter(away_since=None).update(away_since=state.read_at)


def _settled(read: Callable[[], dict[int, RoomState]]) -> dict[int, RoomState]:
    """Reading comes first because it shows what is overdue, and usually nothing is."""
    states, cutoff = read(), settling_cutoff()
    overdue = [
        racer.run_id
        for state in states.values()
        for racer in state.racers
        if racer.due_ms is not None and racer.due_ms <= cutoff
    ]
    if not overdue:
        return states
    settle_overdue(Run.objects.filter(pk__in=overdue))
    return read()
