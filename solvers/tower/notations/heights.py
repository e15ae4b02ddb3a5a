"""Peg heights that the user gives for a file that holds none."""

import re

from solvers.fields import quoted
from solvers.notations.source import PuzzleFile
from solvers.puzzle import BadPuzzleError
from solvers.tower.puzzle import MAX_HEIGHT, Heights, parse_heights


def given_heights(source: PuzzleFile) -> Heights | None:
    given = source.use_option("heights")
    if given is None:
        return None
    numbers = re.split(r"[\s,;]+", given.strip("[]() "))
    try:
        return parse_heights(numbers)
    except BadPuzzleError as error:
        raise BadPuzzleError(
            f"Give the heights as three numbers from 1 to {MAX_HEIGHT}, such as 3,2,1, "
            f"not {quoted(given)}."
        ) from error


def spelled(heights: Heights) -> str:
    return ",".join(map(str, heights))
