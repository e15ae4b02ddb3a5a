from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from solvers.puzzle import PuzzleJson


class PackedPuzzles(Sequence[PuzzleJson]):
    """A set kept as JSON text. As Python objects it would be most of a socket's memory."""

    def __init__(self, puzzles: Iterable[PuzzleJson]) -> None:
        # Copied, because orjson's own buffer is far larger than a puzzle.
        self._texts = [orjson.dumps(puzzle).decode() for puzzle in puzzles]

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, index: Any) -> Any:
        return orjson.loads(self._texts[index])
