"""A hash published in advance, to prove later that a day's seed and puzzles did not change."""

import hashlib
import json
from collections.abc import Sequence

from solvers.puzzle import PuzzleJson


def commitment(seed: str, puzzles: Sequence[PuzzleJson]) -> str:
    """Hex SHA-256 of the seed, a newline, and the puzzles as JSON, keys sorted and no spaces."""
    canonical = json.dumps(list(puzzles), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(f"{seed}\n{canonical}".encode()).hexdigest()
