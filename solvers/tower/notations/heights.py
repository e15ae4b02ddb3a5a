"""Peg heights that the user gives for a file that holds none."""

import re

from solvers.fields import quoted
from solvers.language import gettext as _
from solvers.notations.source import PuzzleFile
from solvers.puzzle import BadPuzzleError
from solvers.tower.puzzle import MAX_HEIGHT, Heights, parse_heights


def given_heights(source: PuzzleFile) -> Heights | None:
    given = source.use_option("heights")
    if given is None:
        return None
    try:
        return parse_heights(split_heights(given))
    except BadPuzzleError as error:
        # Translators: Keep 3,2,1 as it is typed, with these commas.
        message = _(
            "Give the heights as three numbers from 1 to %(most)s, such as 3,2,1, not %(value)s."
        )
        raise BadPuzzleError(message % {"most": MAX_HEIGHT, "value": quoted(given)}) from error


def split_heights(text: str) -> list[str]:
    return re.split(r"[\s,;]+", text.strip("[]() "))


def spelled(heights: Heights) -> str:
    return ",".join(map(str, heights))
