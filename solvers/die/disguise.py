from solvers.die.puzzle import DiePuzzle
from solvers.seeded import Stream
from solvers.training import disguised


@disguised.register
def _mirrored(puzzle: DiePuzzle, stream: Stream) -> DiePuzzle:
    """The die is mirrored with the grid, so each best line stays one when it is mirrored too."""
    rows, (top, north, east) = puzzle.to_json()["grid"], puzzle.die
    if stream.below(2):
        return DiePuzzle("".join(row[::-1] for row in rows), (top, north, 7 - east))
    return DiePuzzle("".join(reversed(rows)), (top, 7 - north, east))
