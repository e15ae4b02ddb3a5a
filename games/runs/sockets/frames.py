"""Reading what a client sends on a run's socket."""

from typing import NamedTuple

import orjson

from games.engine.events import Kind
from games.engine.live import Command
from games.engine.rules import Rules

_COMMANDS = {kind.value: kind for kind in (Kind.NEXT, Kind.MOVE, Kind.SKIP, Kind.RESIGN)}


class Sync(NamedTuple):
    pass


class Pong(NamedTuple):
    id: int


class MalformedError(Exception):
    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.seq = seq


def read_frame(text: str | None, rules: Rules) -> Command | Sync | Pong:
    try:
        frame = orjson.loads(text or "")
    except orjson.JSONDecodeError:
        frame = None
    if not isinstance(frame, dict):
        raise MalformedError("A frame is a JSON object, sent as text.")
    kind, seq = frame.get("type"), _whole_number(frame.get("seq"))
    if kind == "sync":
        return Sync()
    if kind == "pong":
        if (ping_id := _whole_number(frame.get("id"))) is None:
            raise MalformedError("A pong repeats the id of its ping.")
        return Pong(ping_id)
    if not isinstance(kind, str) or kind not in _COMMANDS:
        raise MalformedError("The type is one of next, move, skip, resign, sync and pong.", seq)
    if seq is None or seq < 1:
        raise MalformedError("A command's seq is a whole number from 1.", seq)
    if kind != "move":
        return Command(_COMMANDS[kind], seq)
    move = frame.get("move")
    if not isinstance(move, str) or not rules.solver.is_move(move):
        raise MalformedError(f"That is not how a {rules.name} move is written.", seq)
    return Command(Kind.MOVE, seq, move)


def _whole_number(value: object) -> int | None:
    return value if type(value) is int else None
