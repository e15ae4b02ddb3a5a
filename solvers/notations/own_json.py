"""The product's own notation, which every game has."""

import json
from collections.abc import Iterable

from solvers.language import gettext_noop
from solvers.notations.json_records import json_entries, looks_like_json
from solvers.notations.source import Notation
from solvers.puzzle import PuzzleJson


def export(puzzles: Iterable[PuzzleJson]) -> str:
    """A JSON array with one puzzle a line, which `read_puzzles` gives back unchanged."""
    return "[\n" + ",\n".join(f"  {json.dumps(puzzle)}" for puzzle in puzzles) + "\n]\n"


def own_record(record: object) -> object:
    """The record itself, or the puzzle inside a line that `fewest solve` printed."""
    if isinstance(record, dict) and isinstance(record.get("puzzle"), dict):
        return {"par": record.get("par"), **record["puzzle"]}
    return record


OWN_JSON = Notation(
    # Translators: The name of a notation for puzzles. Fewest is the product.
    gettext_noop("Fewest JSON"),
    recognises=lambda source: (
        looks_like_json(source.text) or source.text.lstrip().startswith(("[", "{"))
    ),
    entries=lambda source: json_entries(source.text, own_record),
)
