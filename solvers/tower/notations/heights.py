"""Peg heights that the user gives for a file that holds none."""

import re

from solvers.fields import quoted
from solvers.notations.source import Source
from solvers.puzzle import BadPuzzleError
from solvers.tower.puzzle import MAX_HEIGHT, Heights, parse_heights


def given_heights(source: Source) -> Heights | None:
    if source.heights is None:
        return None
    source.heights_used = True
    numbers = re.split(r"[\s,;]+", source.heights.strip("[]() "))
    try:
        return parse_heights(numbers)
    except BadPuzzleError as error:
        raise BadPuzzleError(
            f"Give the heights as three numbers from 1 to {MAX_HEIGHT}, such as 3,2,1, "
            f"not {quoted(source.heights)}."
        ) from error


def spelled(heights: Heights) -> str:
    return ",".join(map(str, heights))
