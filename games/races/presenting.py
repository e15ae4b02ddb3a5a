"""What may leave the server about a room. It is safe for anyone who has the code."""

from datetime import datetime
from typing import Any

from games.infra.clock import now_ms, to_ms
from games.races.queries.races import Standing
from games.races.queries.rooms import RoomPhase, RoomState


def room_json(state: RoomState, viewer_id: int | None) -> dict[str, Any]:
    state = state.seen_by(viewer_id)
    return {**shared_json(state), **clock_json(state), **own_json(state, viewer_id)}


def shared_json(state: RoomState) -> dict[str, Any]:
    """The part that is the same for all who know the same names, until something happens."""
    room = state.room
    return {
        "code": room.code,
        "game": room.game,
        "quick": room.quick,
        "round": state.race.round if state.race else room.round,
        "phase": state.phase,
        "total": state.race.total if state.race else None,
        "host": state.host.name if state.host else None,
        "players": [
            {"name": seated.name, "present": seated.present, "seat": seated.seat_id}
            for seated in state.seated
        ],
        "standings": [_standing_json(state, standing) for standing in state.standings],
    }


def clock_json(state: RoomState) -> dict[str, Any]:
    """Durations rather than instants, because a device's own clock may be wrong."""
    race = None if state.phase is RoomPhase.FINISHED else state.race
    return {
        "starts_in_ms": _ms_until(race.begins_at) if race else None,
        "ends_in_ms": _ms_until(race.closes_at) if race else None,
    }


def own_json(state: RoomState, viewer_id: int | None) -> dict[str, Any]:
    racer = state.racer_of(viewer_id)
    you = state.seat_of(viewer_id) or racer
    own: dict[str, Any] = {"you": you.name if you else None, "run": racer.run_id if racer else None}
    if heat := state.heat_standings(viewer_id):
        own["standings"] = [_standing_json(state, standing) for standing in heat]
    return own


def _standing_json(state: RoomState, standing: Standing) -> dict[str, Any]:
    racer, finished = standing.racer, state.phase is RoomPhase.FINISHED
    return {
        "rank": standing.rank,
        "name": racer.name,
        "score": racer.score,
        "time_ms": racer.time_ms,
        "number": racer.number,
        "solved": racer.solved,
        "lives": racer.lives,
        "done": racer.done,
        "away": state.is_away(racer),
        "too_fast": racer.too_fast,
        "run": racer.replay_id if finished else None,
    }


def _ms_until(instant: datetime) -> int:
    return max(0, to_ms(instant) - now_ms())
