"""Checks that the games share when they read a puzzle's description."""

import json
import re
from collections.abc import Mapping
from typing import Any

from solvers.puzzle import BadPuzzleError

LONGEST_QUOTE = 40


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def require_fields(data: object, *names: str) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        wanted = ", ".join(map(quoted, names))
        raise BadPuzzleError(f"A puzzle is an object with {wanted}, not {quoted(data)}.")
    if missing := [name for name in names if name not in data]:
        raise BadPuzzleError(f"The puzzle has no {' and no '.join(map(quoted, missing))}.")
    return data


def whole_number(value: object) -> int | None:
    """The integer that a value is or spells: 4, 4.0, "4", "4,0" or "4E+00", but never true."""
    if not isinstance(value, str | float):
        return value if type(value) is int else None
    match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?", str(value).strip())
    return int(match[1]) if match else None


def whole_numbers(values: object, what: str) -> tuple[int, ...]:
    if isinstance(values, list | tuple):
        numbers = tuple(number for number in map(whole_number, values) if number is not None)
        if len(numbers) == len(values):
            return numbers
    raise BadPuzzleError(f"{what} must be a list of whole numbers, not {quoted(values)}.")
