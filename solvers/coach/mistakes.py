"""Naming the move that lost par. A game registers its own mistakes; without that, none is named."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from solvers.analysis import analyse
from solvers.coach.advice import Advice, Theme
from solvers.people.difficulty import choices_in_par, forks_of
from solvers.people.fitted import WEIGHTS
from solvers.puzzle import Move, Position, Puzzle
from solvers.search import best_moves, replay


class Slip(NamedTuple):
    """A move that is on no best line, made while par was in reach."""

    previous: Any
    """The position a move earlier, if there was one."""
    position: Any
    move: Move
    later: Sequence[Move] = ()


class Mistake(NamedTuple):
    theme: Theme
    advice: Advice


@singledispatch
def evident_mistake(puzzle: Puzzle, slip: Slip) -> Mistake | None:
    """What the player's own moves show. It must not search, as it is told of secret puzzles."""
    return None


@singledispatch
def searched_mistake(puzzle: Puzzle, slip: Slip) -> Mistake | None:
    """What the best lines show. None where they prove none of the game's mistakes."""
    return None


def first_mistake(puzzle: Puzzle, moves: Sequence[Move], *, secret: bool = False) -> Mistake | None:
    """The kind of the move that lost par, if one did and the coach knows it."""
    index = analyse(puzzle, moves).first_mistake
    if index is None:
        return None
    previous = replay(puzzle, moves[: index - 1]) if index else None
    slip = Slip(previous, replay(puzzle, moves[:index]), moves[index], moves[index + 1 :])
    return evident_mistake(puzzle, slip) if secret else searched_mistake(puzzle, slip)


def temptations(puzzle: Puzzle) -> dict[str, float]:
    """By theme, the share of unpractised people expected to lose par by that mistake."""
    shares: defaultdict[str, float] = defaultdict(float)
    for (previous, position), option, keeps_par, chance in choices_in_par(
        forks_of(puzzle), WEIGHTS
    ):
        if not keeps_par and (
            found := searched_mistake(puzzle, Slip(previous, position, option.move))
        ):
            shares[found.theme.name] += chance
    return dict(shares)


def first_on_best_lines(
    puzzle: Puzzle, position: Position, notice: Callable[[Any, Move], object]
) -> set[object]:
    """For each best line, the first thing other than None that `notice` says of one of its moves.

    A line on which it notices nothing gives None.
    """
    noticed: set[object] = set()
    positions = {position}
    while positions:
        earlier, positions = positions, set()
        for here in earlier:
            if puzzle.is_solved(here):
                noticed.add(None)
            for move, after in best_moves(puzzle, here):
                if (found := notice(here, move)) is None:
                    positions.add(after)
                else:
                    noticed.add(found)
    return noticed
