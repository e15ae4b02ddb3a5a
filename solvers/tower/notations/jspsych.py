"""The trial parameters of jsPsych's Tower of London plugin, where balls are colour names."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any
from unicodedata import normalize

from solvers.fields import missing_fields, quoted
from solvers.language import gettext as _
from solvers.language import gettext_noop, ngettext
from solvers.notations.json_records import json_entries, looks_like_json
from solvers.notations.own_json import own_record
from solvers.notations.source import Entry, Notation, PuzzleFile
from solvers.notations.text import key
from solvers.puzzle import BadPuzzleError
from solvers.tower.notations.heights import given_heights, spelled, split_heights
from solvers.tower.puzzle import MAX_BALLS, Heights

DEFAULT_HEIGHTS = (3, 3, 3)
COLOURS = {"red": 0, "green": 1, "blue": 2}
STATES = ("start_state", "goal_state")
_CAPACITIES = re.compile(r"(max)?(pegs?)?(capacity|capacities|heights)|pegs?(height|sizes?|caps?)")


def _recognises(source: PuzzleFile) -> bool:
    has_field = re.search(r"""(?i)((start|goal)[_ -]?state|capacit(y|ies)) *["':=]""", source.text)
    return bool(has_field) and looks_like_json(source.text)


def _entries(source: PuzzleFile) -> Iterator[Entry]:
    heights = given_heights(source) or DEFAULT_HEIGHTS
    return json_entries(source.text, partial(_translate, source, heights))


def _translate(source: PuzzleFile, heights: Heights, record: object) -> object:
    if not isinstance(record, dict) or "puzzle" in record:
        return own_record(record)
    capacities = _capacities(record)
    if "start" in record:
        return record if capacities is None else {**record, "heights": capacities}
    start, goal = (_named_pegs(record, name) for name in STATES)
    numbers = _numbers([*chain(*start)])
    if strangers := [name for name in chain(*goal) if name not in numbers]:
        message = _("The goal has a ball %(name)s, but the start has none.")
        raise BadPuzzleError(message % {"name": quoted(strangers[0])})
    if capacities is None:
        note = _("Puzzles with no %(field)s were read with heights %(heights)s.")
        source.note(note % {"field": "peg_capacities", "heights": spelled(heights)})
    return {
        "heights": heights if capacities is None else capacities,
        "start": [[numbers[name] for name in peg] for peg in start],
        "goal": [[numbers[name] for name in peg] for peg in goal],
        "par": record.get(key("optimal_moves")),
    }


def _capacities(record: dict[str, Any]) -> object:
    """A puzzle's own fields come before those that stand beside its list."""
    given = (value for name, value in record.items() if _CAPACITIES.fullmatch(name))
    capacities = next((value for value in given if value is not None), None)
    return split_heights(capacities) if isinstance(capacities, str) else capacities


def _named_pegs(record: dict[str, Any], name: str) -> list[list[str]]:
    pegs = record.get(key(name))
    if pegs is None:
        raise missing_fields(name)
    if not isinstance(pegs, list) or not all(map(_is_list_of_names, pegs)):
        message = _("%(field)s must be a list of pegs, each a list of names, not %(value)s.")
        raise BadPuzzleError(message % {"field": quoted(name), "value": quoted(pegs)})
    return [[normalize("NFKC", ball).strip().casefold() for ball in peg] for peg in pegs]


def _is_list_of_names(peg: object) -> bool:
    return isinstance(peg, list) and all(isinstance(ball, str) and ball.strip() for ball in peg)


def _numbers(names: list[str]) -> dict[str, int]:
    """Number the balls: red, green and blue are 0 to 2; others take 3, 4, then any unused."""
    numbers = {name: COLOURS[name] for name in names if name in COLOURS}
    others = [name for name in dict.fromkeys(names) if name not in COLOURS]
    spare = [number for name, number in COLOURS.items() if name not in numbers]
    free = [*range(len(COLOURS), MAX_BALLS), *spare]
    if len(others) > len(free):
        message = ngettext(
            "A puzzle has %(count)s ball at most, but %(found)s are named.",
            "A puzzle has %(count)s balls at most, but %(found)s are named.",
            MAX_BALLS,
        )
        raise BadPuzzleError(message % {"count": MAX_BALLS, "found": len(set(names))})
    return numbers | dict(zip(others, free, strict=False))


# Translators: The name of a notation for puzzles. jsPsych is a program.
JSPSYCH = Notation(gettext_noop("jsPsych JSON"), _recognises, _entries)
