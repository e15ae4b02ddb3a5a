"""Reading what a client sends on a run's socket."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

import orjson
from django.utils.translation import gettext as _

from games.engine.events import Kind
from games.engine.live import Command
from games.engine.rules import Rules
from games.runs.actions.connecting import Claim
from solvers.language import joined

_COMMANDS = {kind.value: kind for kind in (Kind.NEXT, Kind.MOVE, Kind.SKIP, Kind.RESIGN)}
_CLIENT = re.compile("[0-9A-Za-z_-]{1,32}")
_EPOCH = re.compile("[0-9]{1,9}")


class Sync(NamedTuple):
    pass


class Ping(NamedTuple):
    id: int


class Pong(NamedTuple):
    id: int


class MalformedError(Exception):
    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.seq = seq


def read_claim(query: bytes) -> Claim:
    """From the address's query. A value of the wrong form counts as left out."""
    given = dict(parse_qsl(query.decode("latin-1")))
    client, epoch = given.get("client", ""), given.get("epoch", "")
    return Claim(
        client=client if _CLIENT.fullmatch(client) else "",
        resumes=given.get("resume") == "1",
        epoch=int(epoch) if _EPOCH.fullmatch(epoch) else None,
    )


def read_frame(text: str | None, rules: Rules) -> Command | Sync | Ping | Pong:
    try:
        frame = orjson.loads(text or "")
    except orjson.JSONDecodeError:
        frame = None
    if not isinstance(frame, dict):
        raise MalformedError(_("A frame is a JSON object, sent as text."))
    kind, seq = frame.get("type"), _whole_number(frame.get("seq"))
    if kind == "sync":
        return Sync()
    if kind in ("ping", "pong"):
        if (ping_id := _whole_number(frame.get("id"))) is None:
            # Translators: "ping", "id" and "pong" are words of the protocol, and stay English.
            raise MalformedError(_("A ping has a whole number as its id, and its pong repeats it."))
        return Ping(ping_id) if kind == "ping" else Pong(ping_id)
    if not isinstance(kind, str) or kind not in _COMMANDS:
        types = joined([*_COMMANDS, "sync", "ping", "pong"])
        raise MalformedError(_("The type is one of %(types)s.") % {"types": types}, seq)
    if seq is None or seq < 1:
        # Translators: "seq" is a field's name, and stays English.
        raise MalformedError(_("A command's seq is a whole number from 1."), seq)
    if kind != "move":
        return Command(_COMMANDS[kind], seq)
    move = frame.get("move")
    if not isinstance(move, str) or not rules.solver.is_move(move):
        message = _("That is not how a %(game)s move is written.") % {"game": rules.name}
        raise MalformedError(message, seq)
    return Command(Kind.MOVE, seq, move)


def _whole_number(value: object) -> int | None:
    return value if type(value) is int else None
