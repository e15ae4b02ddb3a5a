"""Simulated people and programs, and the sets that they play."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple, TypeAlias

from games.engine.history import played_puzzles
from games.engine.rules import Rules, rules_for
from games.engine.simulation import Strategy, simulate
from games.engine.state import Course
from games.trust.impossible import impossible_play
from games.trust.terms import Terms
from games.trust.trials import Trial, trials_of
from solvers.people.difficulty import difficulty
from solvers.people.person import Person
from solvers.people.timing import thinking_ms
from solvers.puzzle import Move, Puzzle, PuzzleJson
from solvers.search import best_line_from, best_moves

Player: TypeAlias = Callable[[Random], Strategy]
"""Makes the strategy for one run."""


class Played(NamedTuple):
    score: int
    trials: list[Trial]


class Bench:
    """Plays one game on a few generated sets. The same seed gives the same results."""

    def __init__(self, rules: Rules, seed: int, sets: int) -> None:
        self.rules, self.random = rules, Random(seed)
        self._sets = [_generated(rules.name, number) for number in range(sets)]

    def daily(self, player: Player) -> Played:
        return self._play(player, self.random.choice(self._sets), offset=0)

    def passes_check(self, player: Player, terms: Terms) -> bool:
        """Within two tries."""
        for puzzles in self.random.sample(self._sets, 2):
            trials = self._play(player, puzzles[: terms.places.stop], terms.places.start).trials
            if terms.are_met([each.played for each in trials]) and not impossible_play(trials):
                return True
        return False

    def _play(self, player: Player, puzzles: list[PuzzleJson], offset: int) -> Played:
        live = simulate(Course(self.rules, puzzles, 0, offset=offset), player(self.random))
        played = played_puzzles(live.course, live.events)
        return Played(live.state.score, trials_of(self.rules, played))


@cache
def _generated(game: str, number: int) -> list[PuzzleJson]:
    solver = rules_for(game).solver
    return solver.generate(f"{number:064x}", solver.GENERATOR)


def person(who: Person) -> Player:
    return lambda random: lambda puzzle: who.moves(puzzle, random)


def solver(first_ms: int, move_ms: int, *, jitter: float = 0, mistakes: float = 0) -> Player:
    """A program. `jitter` spreads its delays, and it spoils a share of puzzles with one move."""

    def moves(puzzle: Puzzle, random: Random) -> Iterator[tuple[Move, int]]:
        line = _spoilt(puzzle) if random.random() < mistakes else _line(puzzle)
        for index, move in enumerate(line):
            yield move, round((move_ms if index else first_ms) * random.lognormvariate(0, jitter))

    return lambda random: lambda puzzle: moves(puzzle, random)


def mimic(times_as_quick: float, mistakes: float) -> Player:
    """A program that uses the model of people to think longer about harder puzzles."""

    def strategy(random: Random) -> Strategy:
        def moves(puzzle: Puzzle) -> Iterator[tuple[Move, int]]:
            first_ms = round(thinking_ms(difficulty(puzzle)) / times_as_quick)
            yield from solver(first_ms, 450, jitter=0.3, mistakes=mistakes)(random)(puzzle)

        return moves

    return strategy


def handing_over(first: Player, after: int, then: Player) -> Player:
    def strategy(random: Random) -> Strategy:
        numbers, early, late = count(), first(random), then(random)
        return lambda puzzle: (early if next(numbers) < after else late)(puzzle)

    return strategy


def stopping(player: Player, after: int) -> Player:
    return handing_over(player, after, lambda random: lambda puzzle: ())


@cache
def _line(puzzle: Puzzle) -> list[Move]:
    return best_line_from(puzzle, puzzle.start)


@cache
def _spoilt(puzzle: Puzzle) -> list[Move]:
    best = dict(best_moves(puzzle, puzzle.start))
    for move, after in puzzle.successors(puzzle.start):
        if move not in best:
            return [move, *best_line_from(puzzle, after)]
    return _line(puzzle)
