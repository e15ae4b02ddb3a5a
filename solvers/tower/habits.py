"""How people see Tower: they look three moves ahead, for balls in their final places."""

from functools import lru_cache

from solvers.people.options import Option, leads, options
from solvers.search import distance
from solvers.tower.puzzle import MOVES, Heights, Pegs, TowerPuzzle, legal_moves

_FURTHER_MOVES_SEEN = 2


@options.register
def _options(puzzle: TowerPuzzle, previous: Pegs | None, position: Pegs) -> list[Option]:
    left, found = distance(puzzle, position), []
    for move, after in puzzle.successors(position):
        source, target = MOVES[move]
        found.append(
            Option(
                move,
                after,
                leads(left, distance(puzzle, after)),
                repeats=previous is not None and len(position[source]) > len(previous[source]),
                looks_away=_outlook(
                    puzzle.heights, puzzle.goal, after, target, _FURTHER_MOVES_SEEN
                ),
            )
        )
    return found


@lru_cache(maxsize=4096)
def _outlook(heights: Heights, goal: Pegs, pegs: Pegs, last_peg: int, moves: int) -> int:
    """The fewest balls out of place after that many more moves, each of another ball."""
    outlooks = [
        _outlook(heights, goal, after, MOVES[move][1], moves - 1)
        for move, after in (legal_moves(heights, pegs) if moves and pegs != goal else ())
        if MOVES[move][0] != last_peg
    ]
    return min(outlooks) if outlooks else _out_of_place(pegs, goal)


def _out_of_place(pegs: Pegs, goal: Pegs) -> int:
    """A ball is in place only if all those under it are."""
    count = 0
    for peg, wanted in zip(pegs, goal, strict=True):
        settled = len(wanted)
        while peg[:settled] != wanted[:settled]:
            settled -= 1
        count += len(wanted) - settled
    return count
