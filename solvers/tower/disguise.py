from itertools import chain

from solvers.seeded import Stream
from solvers.tower.graph import recoloured
from solvers.tower.puzzle import TowerPuzzle
from solvers.training import disguised


@disguised.register
def _recoloured(puzzle: TowerPuzzle, stream: Stream) -> TowerPuzzle:
    """Every ball takes the colour of another."""
    balls = sorted(chain(*puzzle.goal))
    ring = stream.sample(balls, len(balls))
    colours = dict(zip(ring, [*ring[1:], ring[0]], strict=True))
    return TowerPuzzle(
        puzzle.heights, recoloured(puzzle.start, colours), recoloured(puzzle.goal, colours)
    )
