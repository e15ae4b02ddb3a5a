"""The records of a JSON file: an array of them, or one a line."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from solvers.fields import quoted
from solvers.language import gettext as _
from solvers.notations.loose_json import MAX_DEPTH, NotJsonError, is_script, read_loosely
from solvers.notations.source import MAX_LINES, Entry
from solvers.notations.text import key, line_place
from solvers.puzzle import BadPuzzleError

Translator: TypeAlias = Callable[[object], object]

_COMMENT = re.compile(r"(?m)^[ \t]*(?://|#).*")
_ONLY_IN_A_PUZZLE = {"start", "startstate", "grid"}
_LONGEST_SETTING = 20
_MOST_SETTINGS = 100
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
    return bool(re.search(r"""(?m)(?:^|=|default)[ \t\[]*\{\s*(?:["'“/]|\w+ *:)""", text))


def json_entries(text: str, translate: Translator) -> Iterator[Entry]:
    """An entry for each record. The translator sees field names as `text.key` gives them."""
    text = _COMMENT.sub("", text)
    try:
        values = _read(text)
    except BadPuzzleError as error:
        if _is_one_a_line(text):
            yield from _line_by_line(text, translate)
        elif isinstance(error, NotJsonError):
            yield Entry.unreadable(line_place(error.line), str(error))
        else:
            raise
        return
    for place, value in _records(values):
        yield Entry(place, partial(_translate, value, translate))


def _read(text: str) -> list[tuple[str, object]]:
    """Strict JSON may be many values in a row, as a program prints them. A script holds one."""
    try:
        return list(islice(_values(text), MAX_LINES))
    except (json.JSONDecodeError, RecursionError):
        return [(line_place(1), _with_fields(read_loosely(text)))]
    except ValueError as error:
        raise BadPuzzleError(_("The JSON holds a number that is too long.")) from error


def _with_fields(value: object) -> object:
    if isinstance(value, dict):
        return _Fields([(name, _with_fields(item)) for name, item in value.items()])
    return list(map(_with_fields, value)) if isinstance(value, list) else value


def _values(text: str) -> Iterator[tuple[str, object]]:
    line, start, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        value, end = _DECODER.raw_decode(text, start)
        yield line_place(line), value


def _records(values: list[tuple[str, object]]) -> Iterable[tuple[str, object]]:
    if len(values) == 1:
        only = values[0][1]
        array = _listed_in(only) if isinstance(only, _Fields) else only
        if isinstance(array, list | Iterator):
            # Translators: A place in a file, which a colon and a problem follow.
            place = _("puzzle %(number)s")
            return ((place % {"number": number}, value) for number, value in enumerate(array, 1))
    return values


def _listed_in(wrapper: _Fields) -> Iterator[object] | None:
    """The records that an object lists, each given the fields that stand beside the list."""
    groups = [group for group in wrapper.values() if isinstance(group, dict)]
    fields = [field for group in (wrapper, *groups) for field in group.items()]
    lists = {name: value for name, value in fields if _is_list_of_records(value)}
    is_puzzle = any(isinstance(wrapper.get(name), list) for name in _ONLY_IN_A_PUZZLE)
    if not isinstance(records := wrapper.get("puzzles"), list):
        if is_puzzle or not lists:
            return None
        records = next(iter(lists.values()))
    if wrapper.repeated is not None:
        raise _given_twice(wrapper.repeated)
    rivals = [name for name, value in fields if _holds_puzzles(value) or value is records]
    if len(rivals) > 1:
        message = _("The file holds two lists, %(first)s and %(second)s. Keep one.")
        raise BadPuzzleError(message % {"first": quoted(rivals[0]), "second": quoted(rivals[1])})
    shared = {name: value for name, value in fields if name != "par" and _is_setting(value)}
    return (_given(record, shared) for record in records)


def _given_twice(name: str) -> BadPuzzleError:
    return BadPuzzleError(_("The field %(field)s is given twice.") % {"field": quoted(name)})


def _is_list_of_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _holds_puzzles(value: object) -> bool:
    items = value if isinstance(value, list) else []
    return any(isinstance(item, dict) and item.keys() & _ONLY_IN_A_PUZZLE for item in items)


def _is_setting(value: object) -> bool:
    """Such as the heights of the pegs: a short list, or one that is written as text."""
    return isinstance(value, list | str) and len(value) <= _LONGEST_SETTING


def _given(record: object, shared: dict[str, object]) -> object:
    if isinstance(record, _Fields):
        for name, value in islice(shared.items(), _MOST_SETTINGS):
            if not _is_list_of_records(value):
                record.setdefault(name, value)
    return record


def _is_one_a_line(text: str) -> bool:
    is_one_value = text.lstrip().startswith("[") or is_script(text) or re.match(r"\s*\{\s*\n", text)
    return not is_one_value and bool(re.search(r"(?m)^[ \t]*\{.*\}[ \t,]*$", text))


def _line_by_line(text: str, translate: Translator) -> Iterator[Entry]:
    """Read each line alone, so that the others are still read when one is broken."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield Entry(line_place(number), partial(_translate_line, line, translate))


def _translate_line(line: str, translate: Translator) -> object:
    values = _read(line.rstrip(" \t,"))
    if len(values) != 1:
        raise BadPuzzleError(_("A line holds one puzzle, but this one does not."))
    return _translate(values[0][1], translate)


def _translate(value: object, translate: Translator) -> object:
    _check(value, depth=0)
    return translate(value)


def _check(value: object, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise BadPuzzleError(_("The JSON is nested too deeply."))
    if isinstance(value, _Fields):
        if value.repeated is not None:
            raise _given_twice(value.repeated)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _check(item, depth + 1)
