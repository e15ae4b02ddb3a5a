"""Simulated people in training, and the coach on recorded ones."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import exp
from random import Random
from statistics import fmean
from typing import NamedTuple

from scipy.stats import spearmanr

from games.engine.rules import Rules, rules_for
from games.ratings.method import Rating
from games.training.choosing import Candidate, choose, room_for_misses
from solvers.analysis import analyse
from solvers.coach.mistakes import first_mistake
from solvers.training import generate_graded
from studies.recordings import Trial

SKILLS = (-1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5)
"""From the weakest fortieth of newcomers to well above the best."""
_STOCK_SEEN = 80


class Career(NamedTuple):
    runs: list[list[bool]]
    """For each puzzle, whether it was solved in par."""
    rating: Rating


@cache
def stock_of(game: str, each_par: int) -> list[Candidate]:
    solver, seeds = rules_for(game).solver, Random(0)
    graded = [
        puzzle
        for par in rules_for(game).training_pars
        for puzzle in generate_graded(
            solver.generate_one,
            solver.parse,
            [seeds.randbytes(32).hex() for _ in range(each_par)],
            par,
        )
    ]
    return [Candidate(key, puzzle) for key, puzzle in enumerate(graded)]


def career(
    rules: Rules, stock: Sequence[Candidate], skill: float, puzzles: int, random: Random
) -> Career:
    """So many puzzles by someone who keeps par as often as a `Person` of that skill does."""
    rating: Rating | None = None
    runs: list[list[bool]] = []
    misses: list[Candidate] = []
    came_back = 0
    while (left := puzzles - sum(map(len, runs))) > 0:
        # A real stock is renewed between runs, so each run sees another part of this one.
        seen = random.sample(stock, min(_STOCK_SEEN, len(stock)))
        room = room_for_misses(rules.training_size, came_back)
        choices = choose(rules, rating, seen, misses=misses, room=room)[:left]
        came_back = sum(choice.comes_back for choice in choices)
        runs.append([])
        for candidate, comes_back in choices:
            in_par = random.random() < candidate.graded.difficulty ** exp(-skill)
            runs[-1].append(in_par)
            if comes_back:
                misses.remove(candidate)
            else:
                rating = (rating or Rating()).after(candidate.graded.difficulty, in_par)
            if not in_par:
                misses.append(candidate)
    return Career(runs, rating or Rating())


def shares_in_par(
    rules: Rules, stock: Sequence[Candidate], skill: float, runs: int, players: int
) -> list[float]:
    """The share solved in par in each of the first so many runs."""
    random, puzzles = Random(0), runs * rules.training_size
    careers = [career(rules, stock, skill, puzzles, random) for _ in range(players)]
    return [fmean(fmean(each.runs[run]) for each in careers) for run in range(runs)]


def rank_correlation(
    rules: Rules, stock: Sequence[Candidate], skills: Sequence[float], puzzles: int = 40
) -> float:
    random = Random(0)
    ratings = [career(rules, stock, skill, puzzles, random).rating.value for skill in skills]
    return float(spearmanr(skills, ratings).statistic)


def evenly_spread(players: int) -> list[float]:
    return [SKILLS[0] + (SKILLS[-1] - SKILLS[0]) * n / (players - 1) for n in range(players)]


def named_mistakes(people: Sequence[Sequence[Trial]], *, secret: bool = False) -> Counter[str]:
    """First mistakes by theme. Those of which the coach says nothing count under ""."""
    found = (
        first_mistake(trial.puzzle, trial.moves, secret=secret)
        for trials in people
        for trial in trials
        if analyse(trial.puzzle, trial.moves).first_mistake is not None
    )
    return Counter(mistake.theme.name if mistake else "" for mistake in found)
