"""What the audit reads, each field checked for its type before it is used, and what it finds."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from types import NoneType
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args, get_type_hints

import msgspec

from games.audit.server import AuditError, checked
from games.engine.values import Millis
from games.infra.clock import to_ms

Record = TypeVar("Record", bound=tuple[Any, ...])


class PublishedDay(NamedTuple):
    day: str
    opens_at: str
    ends_at: str
    closes_at: str
    void: bool
    curated: bool
    generator: str | None
    commitment: str
    seed: str
    puzzles: list[Any]


class PublishedEvent(NamedTuple):
    id: str
    game: str
    has_clock: bool
    opens_at: str
    ends_at: str
    closes_at: str
    void: bool
    curated: bool
    generator: str | None
    commitment: str
    seed: str
    puzzles: list[Any]


Published: TypeAlias = PublishedDay | PublishedEvent


def noun_of(contest: Published) -> str:
    return "day" if isinstance(contest, PublishedDay) else "event"


class ExportedRun(NamedTuple):
    id: str
    name: str
    begins_at: str
    score: int
    time_ms: int
    log_version: int
    log: str


class Row(NamedTuple):
    rank: int
    name: str
    points: int
    score: int
    time_ms: int
    run: str


class Check(NamedTuple):
    name: str
    subject: str
    """What was looked at, in a few words."""
    problems: list[str]


def read(shape: type[Record], data: object, what: str) -> Record:
    """The record in `data`, whose other fields are ignored. Raises AuditError."""
    fields = checked(data, _struct_for(shape), f"The server sent {what} that is malformed")
    make: Callable[..., Record] = shape
    return make(*msgspec.structs.astuple(fields))


def read_instant(text: str) -> Millis:
    try:
        return to_ms(datetime.fromisoformat(text))
    except (ValueError, TypeError, OverflowError) as error:
        raise AuditError(f"The server sent {text!r} for an instant.") from error


@cache
def _struct_for(shape: type) -> type[msgspec.Struct]:
    """A struct with the same fields, because msgspec reads a named tuple only from an array.

    A field that may be null may also be left out.
    """
    fields = [
        (name, hint, None if NoneType in get_args(hint) else msgspec.NODEFAULT)
        for name, hint in get_type_hints(shape).items()
    ]
    return msgspec.defstruct(shape.__name__, fields, kw_only=True)
