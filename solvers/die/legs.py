"""A Die puzzle seen as five legs, each from one target to the next.

Only a few orientations of the die count as reaching a target, so par can be found by choosing one
for each target, several times faster than by a full search. The same legs give the length of the
greedy route, which the generator compares with par.
"""

from collections.abc import Iterator
from functools import cache

from solvers.die.puzzle import EXIT, TARGETS, WALL, DiePuzzle, counts
from solvers.die.rolling import DICE, ROLLS, Pose, Square, pose_of

_NEIGHBOURS = [tuple(rolls.values()) for rolls in ROLLS]

# A quarter turn flips the parity of the die's orientation, and a roll also flips the colour of its
# square on a chessboard. So of the four ways to lie with one face up, a square allows two.
_WAYS_ONTO_GOLD = 2


@cache
def _poses(square: Square) -> frozenset[Pose]:
    return frozenset(pose_of(square, die) for die in DICE)


@cache
def _landings(square: Square, target: str) -> frozenset[Pose]:
    return frozenset(pose for pose in _poses(square) if counts(target, pose))


class Legs:
    def __init__(self, puzzle: DiePuzzle) -> None:
        self._puzzle = puzzle
        walls = (square for square, mark in enumerate(puzzle.squares) if mark == WALL)
        self._walled = frozenset[Pose]().union(*map(_poses, walls))
        self._known: dict[tuple[Pose, str], dict[Pose, int]] = {}

    def par(self) -> int | None:
        """The fewest moves that solve the puzzle, if any do."""
        return self._shortest(greedy=False)

    def greedy_length(self) -> int | None:
        """The shortest of the routes that reach each target as soon as they can."""
        return self._shortest(greedy=True)

    def _shortest(self, *, greedy: bool) -> int | None:
        spent = {self._puzzle.start[0]: 0}
        for target in TARGETS:
            arrived: dict[Pose, int] = {}
            for pose, before in spent.items():
                ways = self._ways(pose, target)
                for landing, moves in ways.items():
                    if not greedy or moves == min(ways.values()):
                        total = before + moves
                        arrived[landing] = min(total, arrived.get(landing, total))
            spent = arrived
        return min(spent.values(), default=None)

    def _ways(self, pose: Pose, target: str) -> dict[Pose, int]:
        """The poses that reach the target (for the exit, only the nearest) and their distances."""
        if (pose, target) not in self._known:
            landings = _landings(self._puzzle.squares.index(target), target)
            ways = self._known[pose, target] = {}
            for moves, ripple in enumerate(self._ripples(pose)):
                for landing in ripple & landings:
                    ways[landing] = moves
                if len(ways) >= (1 if target == EXIT else _WAYS_ONTO_GOLD):
                    break
        return self._known[pose, target]

    def _ripples(self, pose: Pose) -> Iterator[set[Pose]]:
        """The poses that are 0, 1, 2… moves away."""
        ripple, before = {pose}, set[Pose]()
        while ripple:
            yield ripple
            further = {there for here in ripple for there in _NEIGHBOURS[here]}
            # A roll always changes the square's chessboard colour, so it never stays at the same
            # distance. Only the previous set can therefore hold poses that were already seen.
            ripple, before = further - before - self._walled, ripple
