"""Checks that the games share when they read a puzzle's description."""

import json
from collections.abc import Mapping
from typing import Any

from solvers.puzzle import BadPuzzleError

LONGEST_QUOTE = 40


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and short whatever was sent."""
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


def whole_numbers(values: object, what: str) -> tuple[int, ...]:
    """A list of integers, where 4.0 counts as 4 and true does not count as 1."""
    if not isinstance(values, list | tuple) or not all(map(_is_whole, values)):
        raise BadPuzzleError(f"{what} must be a list of whole numbers, not {quoted(values)}.")
    return tuple(map(int, values))


def _is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
