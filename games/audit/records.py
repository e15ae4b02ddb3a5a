"""What the audit reads, each field checked for its type before it is used, and what it finds."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from games.audit.server import AuditError
from games.clock import Millis, to_ms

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
    puzzles: list  # type: ignore[type-arg]  # Only a bare class can be checked at run time.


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
    if not isinstance(data, dict):
        raise AuditError(f"The server sent {what} that is not a JSON object.")
    for name, kinds in _kinds(shape).items():
        if type(data.get(name)) not in kinds:
            raise AuditError(f"The server sent {what} whose {name} is missing or malformed.")
    make: Callable[..., Record] = shape
    return make(*map(data.get, _kinds(shape)))


def read_instant(text: str) -> Millis:
    try:
        return to_ms(datetime.fromisoformat(text))
    except (ValueError, TypeError, OverflowError) as error:
        raise AuditError(f"The server sent {text!r} for an instant.") from error


@cache
def _kinds(shape: type) -> dict[str, tuple[type, ...]]:
    return {name: get_args(hint) or (hint,) for name, hint in get_type_hints(shape).items()}
