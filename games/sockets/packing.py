from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from solvers.puzzle import PuzzleJson


class PackedPuzzles(Sequence[PuzzleJson]):
    """A set as a socket holds it. As Python objects, it would outweigh the rest of the socket."""

    def __init__(self, puzzles: Iterable[PuzzleJson]) -> None:
        # Copied, because orjson's own buffer is far larger than a puzzle.
        self._texts = [orjson.dumps(puzzle).decode() for puzzle in puzzles]

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, index: Any) -> Any:
        return orjson.loads(self._texts[index])
