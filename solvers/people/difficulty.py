"""A puzzle's difficulty: the chance that a walker who picks moves by their appeal keeps par."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple, TypeAlias

from solvers.people.fitted import WEIGHTS, Weights
from solvers.people.options import Option, options
from solvers.puzzle import Position, Puzzle
from solvers.search import distance

Place: TypeAlias = tuple[Position | None, Position]
"""Where the walker was a move ago, and where it is."""


class Fork(NamedTuple):
    place: Place
    options: list[Option]
    keeps_par: list[bool]


class Choice(NamedTuple):
    place: Place
    option: Option
    keeps_par: bool
    chance: float
    """That a walker from the start comes here and takes this option."""


@lru_cache(maxsize=4096)
def difficulty(puzzle: Puzzle) -> float:
    """The share of unpractised people expected to solve it in par. It must have a solution."""
    return chance_of_par(forks_of(puzzle), WEIGHTS)


def difficulties(puzzles: Sequence[Puzzle]) -> list[float]:
    return [difficulty(puzzle) for puzzle in puzzles]


def hazard(share: float) -> float:
    """A difficulty as the number of slips to expect, which adds up over puzzles."""
    return -log(share)


def forks_of(puzzle: Puzzle) -> list[list[Fork]]:
    """For each move of par, every choice that a walker who has not slipped yet can face."""
    layers: list[list[Fork]] = []
    places: list[Place] = [(None, puzzle.start)]
    for _ in range(distance(puzzle, puzzle.start) or 0):
        layers.append([fork_at(puzzle, place) for place in places])
        places = list(
            dict.fromkeys(
                (fork.place[1], option.after)
                for fork in layers[-1]
                for option, keeps_par in zip(fork.options, fork.keeps_par, strict=True)
                if keeps_par
            )
        )
    return layers


def fork_at(puzzle: Puzzle, place: Place) -> Fork:
    found, left = options(puzzle, *place), distance(puzzle, place[1])
    nearer = [bool(left) and distance(puzzle, each.after) == (left or 0) - 1 for each in found]
    return Fork(place, found, nearer)


def choices_in_par(layers: Sequence[Sequence[Fork]], weights: Weights) -> Iterator[Choice]:
    """Every move that a walker can make before slipping, layer by layer."""
    chances: dict[Place, float] = {layers[0][0].place: 1.0} if layers else {}
    for layer in layers:
        before, chances = chances, defaultdict(float)
        for place, found, keeps_par in layer:
            for option, share, kept in zip(found, shares(found, weights), keeps_par, strict=True):
                yield Choice(place, option, kept, before[place] * share)
                if kept:
                    chances[place[1], option.after] += before[place] * share


def chance_of_par(layers: Sequence[Sequence[Fork]], weights: Weights) -> float:
    last = {fork.place for fork in layers[-1]} if layers else set()
    finishes = (
        choice.chance
        for choice in choices_in_par(layers, weights)
        if choice.keeps_par and choice.place in last
    )
    return min(1.0, sum(finishes)) if layers else 1.0


def shares(found: Sequence[Option], weights: Weights = WEIGHTS) -> list[float]:
    """How often each of the options is taken."""
    appeals = [
        exp(
            weights.leads * option.leads
            + weights.repeats * option.repeats
            + weights.looks_away * option.looks_away
        )
        for option in found
    ]
    total = sum(appeals)
    return [appeal / total for appeal in appeals]
