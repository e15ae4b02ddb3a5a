"""The events of a run, and the text that stores them.

A log of version 1 is a word an event, each followed by a space. A word is the kind's letter,
the milliseconds since the event before (or since the run began), and for some kinds a comma and
an argument: `n950,35 m812,01 t44223 `. New events are appended, so a run stays one short row.
"""

from collections.abc import Iterable
from enum import StrEnum

from games.engine.values import Millis, Value
from solvers.puzzle import Move

LOG_VERSION = 1


class Kind(StrEnum):
    NEXT = "next"
    MOVE = "move"
    SKIP = "skip"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    CLOSE = "close"


class Event(Value):
    kind: Kind
    at: Millis
    move: Move = ""
    credit_ms: int = 0


# Stored logs hold these letters, so none may change, and a new kind needs one that is free.
_LETTERS = {
    Kind.NEXT: "n",
    Kind.MOVE: "m",
    Kind.SKIP: "s",
    Kind.RESIGN: "r",
    Kind.TIMEOUT: "t",
    Kind.CLOSE: "c",
}
_KINDS_BY_LETTER = {letter: kind for kind, letter in _LETTERS.items()}


def pack(events: Iterable[Event], since: Millis) -> str:
    words = []
    for event in events:
        argument = event.move or event.credit_ms
        word = f"{_LETTERS[event.kind]}{event.at - since}"
        words.append(f"{word},{argument} " if argument else f"{word} ")
        since = event.at
    return "".join(words)


def count_moves(log: str) -> int:
    return f" {log}".count(f" {_LETTERS[Kind.MOVE]}")


def unpack(log: str, since: Millis) -> list[Event]:
    events = []
    for word in log.split():
        kind = _KINDS_BY_LETTER[word[0]]
        elapsed, _, argument = word[1:].partition(",")
        since += int(elapsed)
        if kind is Kind.MOVE:
            events.append(Event(kind, since, move=argument))
        else:
            events.append(Event(kind, since, credit_ms=int(argument or 0)))
    return events
