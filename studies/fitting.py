"""Fitting the model of people to recordings, and testing it on puzzles that it was not shown."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log, sqrt
from random import Random
from statistics import covariance, fmean, geometric_mean, variance
from typing import NamedTuple, TypeAlias

from scipy.optimize import minimize, minimize_scalar
from scipy.stats import spearmanr

from solvers.people.difficulty import Fork, chance_of_par, forks_of, hazard
from solvers.people.fitted import Crowd, Times, Weights
from solvers.people.timing import usual_ms
from solvers.puzzle import Puzzle
from studies.recordings import Trial

FOLDS = 10
# A repeated move is never on a best line, so without this its weight would fall without end.
_RIDGE = 0.05

People: TypeAlias = Sequence[Sequence[Trial]]


class Tally(NamedTuple):
    """How everyone did on one puzzle."""

    puzzle: Puzzle
    forks: list[list[Fork]]
    tried: int
    in_par: int

    @property
    def rate(self) -> float:
        return self.in_par / self.tried


class Accuracy(NamedTuple):
    rank_correlation: float
    mean_error: float


def tallies_of(people: People) -> list[Tally]:
    outcomes = defaultdict(list)
    for trials in people:
        for trial in trials:
            outcomes[trial.puzzle].append(trial.in_par)
    return [Tally(each, forks_of(each), len(them), sum(them)) for each, them in outcomes.items()]


def fit_weights(tallies: Sequence[Tally]) -> Weights:
    """The weights under which the recorded successes are likeliest."""

    def misfit(values: Sequence[float]) -> float:
        weights = Weights(*map(float, values))
        return _RIDGE * sum(weight**2 for weight in weights) - sum(
            _log_likelihood(chance_of_par(each.forks, weights), each.in_par, each.tried)
            for each in tallies
        )

    found = minimize(misfit, [0] * len(Weights._fields), method="L-BFGS-B")
    return Weights(*map(float, found.x))


def cross_validate(tallies: Sequence[Tally], seed: int) -> Accuracy:
    """Predict each tenth of the puzzles from the other nine."""
    shuffled = Random(seed).sample(tallies, len(tallies))
    pairs = []
    for fold in range(FOLDS):
        weights = fit_weights([each for at, each in enumerate(shuffled) if at % FOLDS != fold])
        pairs += [(chance_of_par(each.forks, weights), each.rate) for each in shuffled[fold::FOLDS]]
    correlation = spearmanr(*zip(*pairs, strict=True)).statistic
    return Accuracy(float(correlation), fmean(abs(guess - rate) for guess, rate in pairs))


def correlation_of_par(tallies: Sequence[Tally]) -> float:
    """How well par alone orders the puzzles."""
    pars, rates = [-len(each.forks) for each in tallies], [each.rate for each in tallies]
    return float(spearmanr(pars, rates).statistic)


def fit(people: People) -> tuple[Weights, Times, Crowd]:
    """The model's figures, rounded as `solvers/people/fitted.py` has them."""
    tallies = tallies_of(people)
    weights = fit_weights(tallies)
    difficulties = {each.puzzle: chance_of_par(each.forks, weights) for each in tallies}
    times = fit_times(people, difficulties)
    crowd = fit_crowd(people, difficulties, times)
    return (
        Weights(*(round(each, 2) for each in weights)),
        Times(*(round(each, -1 if each > 100 else 2) for each in times)),
        Crowd(*(round(each, 2) for each in crowd)),
    )


def fit_times(people: People, difficulties: Mapping[Puzzle, float]) -> Times:
    """Least squares on the logarithms of the times of solutions in par."""
    solved = [trial for trials in people for trial in trials if trial.in_par]
    move_ms = geometric_mean(
        (trial.at_ms[-1] - trial.at_ms[0]) / (len(trial.moves) - 1) for trial in solved
    )

    def times_of(seconds: Sequence[float]) -> Times:
        return Times(1000 * float(seconds[0]), 1000 * float(seconds[1]), move_ms, spread=0)

    def misfit(seconds: Sequence[float]) -> float:
        return fmean(speed**2 for speed in _speeds(solved, difficulties, times_of(seconds)))

    times = times_of(minimize(misfit, [1, 1], bounds=[(0.1, 60)] * 2).x)
    within = fmean(variance(_speeds(trials, difficulties, times)) for trials in people)
    return times._replace(spread=sqrt(within))


def fit_crowd(people: People, difficulties: Mapping[Puzzle, float], times: Times) -> Crowd:
    """How people differ, after taking away what chance alone adds to a few dozen trials."""
    own_speeds = [_speeds(trials, difficulties, times) for trials in people]
    speeds = [fmean(own) for own in own_speeds]
    speed_variance = variance(speeds) - fmean(times.spread**2 / len(own) for own in own_speeds)
    skills, errors = zip(*(_skill(trials, difficulties) for trials in people), strict=True)
    return Crowd(
        skill_spread=sqrt(variance(skills) - fmean(errors)),
        speed_spread=sqrt(speed_variance),
        haste=-covariance(skills, speeds) / speed_variance,
    )


def _speeds(
    trials: Sequence[Trial], difficulties: Mapping[Puzzle, float], times: Times
) -> list[float]:
    return [
        log(usual_ms(difficulties[trial.puzzle], len(trial.moves), times) / trial.at_ms[-1])
        for trial in trials
        if trial.in_par
    ]


def _skill(trials: Sequence[Trial], difficulties: Mapping[Puzzle, float]) -> tuple[float, float]:
    """A person's likeliest skill, and the variance of that estimate."""

    def chances(skill: float) -> list[float]:
        return [difficulties[trial.puzzle] ** exp(-skill) for trial in trials]

    def misfit(skill: float) -> float:
        pairs = zip(chances(skill), trials, strict=True)
        return -sum(_log_likelihood(chance, trial.in_par, 1) for chance, trial in pairs)

    skill = float(minimize_scalar(misfit, bounds=(-3, 3)).x)
    return skill, 1 / sum(hazard(each) ** 2 * each / (1 - each) for each in chances(skill))


def _log_likelihood(chance: float, successes: int, tries: int) -> float:
    chance = min(max(chance, 1e-12), 1 - 1e-12)
    return successes * log(chance) + (tries - successes) * log(1 - chance)
