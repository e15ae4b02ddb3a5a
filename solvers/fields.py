"""Checks that the games share when they read a puzzle's description."""

import json
import re
from collections.abc import Mapping
from typing import Any

from solvers.language import gettext as _
from solvers.language import joined, pgettext
from solvers.puzzle import BadPuzzleError

LONGEST_QUOTE = 40


def isolated(text: str) -> str:
    """Text from a file, or an example of it, fenced so that a sentence cannot reorder it.

    Only a right-to-left language gets the marks, so that a command prints none.
    """
    # Translators: Write rtl if the language runs right to left, and ltr if it does not.
    if pgettext("direction of writing", "ltr") == "rtl":
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def grouped(number: int) -> str:
    # Translators: It separates the thousands of a number, as in 10,000.
    return f"{number:,}".replace(",", pgettext("between thousands", ","))


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return isolated(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def require_fields(data: object, *names: str) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        # Translators: A JSON object. value is what the file has instead.
        message = _("A puzzle is an object with %(fields)s, not %(value)s.")
        raise BadPuzzleError(
            message % {"fields": joined(map(quoted, names)), "value": quoted(data)}
        )
    if missing := [name for name in names if name not in data]:
        raise missing_fields(*missing)
    return data


def missing_fields(*names: str) -> BadPuzzleError:
    *others, last = map(quoted, names)
    if others:
        message = _("The puzzle has no %(fields)s or %(last_field)s.")
        return BadPuzzleError(message % {"fields": joined(others), "last_field": last})
    return BadPuzzleError(_("The puzzle has no %(field)s.") % {"field": last})


def whole_number(value: object) -> int | None:
    """The integer that a value is or spells: 4, 4.0, "4", "4,0" or "4E+00", but never true."""
    if not isinstance(value, str | float):
        return value if type(value) is int else None
    match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?", str(value).strip())
    return int(match[1]) if match else None


def whole_numbers(values: object, what: str = "", *, refusal: str = "") -> tuple[int, ...]:
    """`refusal` is a marked message with `%(value)s`. Without it, `what` begins an English one."""
    if isinstance(values, list | tuple):
        numbers = tuple(number for number in map(whole_number, values) if number is not None)
        if len(numbers) == len(values):
            return numbers
    if refusal:
        raise BadPuzzleError(_(refusal) % {"value": quoted(values)})
    raise BadPuzzleError(f"{what} must be a list of whole numbers, not {quoted(values)}.")
