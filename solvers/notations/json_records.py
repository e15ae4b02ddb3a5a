"""The records of a JSON file: an array of them, or one a line."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

from solvers.fields import quoted
from solvers.notations.source import Entry
from solvers.notations.text import key
from solvers.puzzle import BadPuzzleError

Translator: TypeAlias = Callable[[object], object]

# No puzzle is nested this deeply, and deeper values could overflow the stack in later code.
_MAX_DEPTH = 20
_COMMENT = re.compile(r"(?m)^[ \t]*(?://|#).*")
_GAP = re.compile(r"[\s,]*")


class _Fields(dict[str, Any]):
    """A JSON object with its field names normalised by `key`. It records a repeated name."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__()
        self.repeated: str | None = None
        for name, value in pairs:
            if key(name) in self:
                self.repeated = name
            self[key(name)] = value


_DECODER = json.JSONDecoder(object_pairs_hook=_Fields, strict=False)


def looks_like_json(text: str) -> bool:
    return bool(re.search(r"""(?m)^[ \t\[]*\{\s*["'“]""", text))


def json_entries(text: str, translate: Translator) -> Iterator[Entry]:
    """An entry for each record. The translator sees field names as `text.key` gives them."""
    text = _COMMENT.sub("", text)
    try:
        values = list(_values(text))
    except (ValueError, RecursionError) as error:
        if _is_one_a_line(text):
            yield from _line_by_line(text, translate)
        elif isinstance(error, json.JSONDecodeError):
            yield Entry.unreadable(f"line {error.lineno}", _not_json(error))
        else:
            raise BadPuzzleError(_not_json(error)) from error
        return
    for place, value in _records(values):
        yield Entry(place, partial(_translate, value, translate))


def _values(text: str) -> Iterator[tuple[str, object]]:
    line, start, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        value, end = _DECODER.raw_decode(text, start)
        yield f"line {line}", value


def _records(values: list[tuple[str, object]]) -> list[tuple[str, object]]:
    if len(values) == 1:
        only = values[0][1]
        array = only.get("puzzles") if isinstance(only, dict) else only
        if isinstance(array, list):
            return [(f"puzzle {number}", value) for number, value in enumerate(array, 1)]
    return values


def _is_one_a_line(text: str) -> bool:
    return not text.lstrip().startswith("[") and bool(re.search(r"(?m)^[ \t]*\{.*\}[ \t,]*$", text))


def _line_by_line(text: str, translate: Translator) -> Iterator[Entry]:
    """Read each line alone, so that the others are still read when one is broken."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield Entry(f"line {number}", partial(_translate_line, line, translate))


def _translate_line(line: str, translate: Translator) -> object:
    try:
        value = _DECODER.decode(line.rstrip(" \t,"))
    except (ValueError, RecursionError) as error:
        raise BadPuzzleError(_not_json(error)) from error
    return _translate(value, translate)


def _translate(value: object, translate: Translator) -> object:
    _check(value, depth=0)
    return translate(value)


def _check(value: object, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise BadPuzzleError("The JSON is nested too deeply.")
    if isinstance(value, _Fields):
        if value.repeated is not None:
            raise BadPuzzleError(f"The field {quoted(value.repeated)} is given twice.")
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _check(item, depth + 1)


def _not_json(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        if error.doc[: error.pos].rstrip().endswith(",") and error.doc.startswith(
            ("]", "}"), error.pos
        ):
            return "This is not valid JSON: remove the comma before the closing bracket."
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        return f"This is not valid JSON: {cause} at column {error.colno}."
    if isinstance(error, RecursionError):
        return "The JSON is nested too deeply."
    return "The JSON holds a number that is too long."
