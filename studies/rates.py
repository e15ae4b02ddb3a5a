"""How often the trust rules hold, ask and pass whom. docs/trust.md publishes the results."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean, median, median_low
from typing import NamedTuple

from games.engine.rules.tower import TOWER
from games.engine.simulation import Strategy
from games.trust.findings import Kind, Showing, judge
from games.trust.patterns import even_thinking
from games.trust.run_files import read_run
from games.trust.terms import Terms, terms_for
from games.trust.trials import trials_of
from solvers.people.person import Person, newcomer
from studies import recordings
from studies.players import Bench, Played, Player, handing_over, mimic, person, solver, stopping

NEWCOMER = person(Person())
PRACTISED = {
    "Keen": person(Person(skill=1.5, speed=0.7)),
    "Strong": person(Person(skill=2.2, speed=1.1)),
    "Expert": person(Person(skill=3.5, speed=1.8)),
}


def any_newcomer(random: Random) -> Strategy:
    return person(newcomer(random))(random)


SCOUTS = {
    "tower": {
        "Twenty straight, 3 s and 0.5 s a move": stopping(solver(3000, 500), after=20),
        "Twenty straight, 7 s and 1.2 s a move": stopping(solver(7000, 1200), after=20),
    },
    "die": {
        "Extra 0 in 3 minutes": solver(15_000, 1000),
        "Extra 0 in 14 minutes": solver(100_000, 3000),
    },
}
PROGRAMS = {
    "tower": {
        "0.12 s a move": solver(120, 120),
        "0.65 s a move": solver(650, 650),
        "Random delays around 0.5 s": solver(500, 500, jitter=0.5),
        "1.5 s, then random delays, 5% spoilt": solver(1500, 400, jitter=0.4, mistakes=0.05),
        "3 s, then random delays, 15% spoilt": solver(3000, 600, jitter=0.4, mistakes=0.15),
        "Copies the model, 5% spoilt": mimic(times_as_quick=6, mistakes=0.05),
        "6 s and 1.2 s a move, stops after 17": stopping(solver(6000, 1200, jitter=0.2), after=17),
    },
    "die": {
        "0.06 s a move": solver(60, 60),
        "0.7 s a move": solver(700, 700),
        "Random delays around 0.5 s": solver(500, 500, jitter=0.5),
        "0.1 s a move, all spoilt": solver(100, 100, mistakes=1),
        "8 s, then random delays, half spoilt": solver(8000, 600, jitter=0.4, mistakes=0.5),
        "Copies the model, 20% spoilt": mimic(times_as_quick=4, mistakes=0.2),
        "60 s and 3 s a move, all spoilt": solver(60_000, 3000, jitter=0.2, mistakes=1),
    },
}
# A newcomer plays so many puzzles, and the program plays the rest and any check.
HANDOVERS = {
    "tower": {
        "From puzzle 7, 0.12 s a move": (6, solver(120, 120)),
        "From puzzle 7, 3 s and 0.5 s a move": (6, solver(3000, 500)),
    },
    "die": {"From puzzle 4, 0.7 s a move": (3, solver(700, 700))},
}


class Fate(NamedTuple):
    """What becomes of a player's dailies, each judged as their first."""

    median_score: float
    findings: Counter[Kind]
    ranked: float
    """The share that reach the leaderboard with no moderator: clear, or through a check."""


def recorded_findings(
    people: Sequence[Sequence[recordings.Trial]], *, times_as_quick: int, only_in_par: bool
) -> Counter[Kind]:
    def finding(trials: Sequence[recordings.Trial]) -> Kind:
        puzzles = [
            {
                "puzzle": each.description,
                "moves": [
                    {"move": move, "at_ms": at_ms / times_as_quick}
                    for move, at_ms in zip(each.moves, each.at_ms, strict=True)
                ],
            }
            for each in trials
            if each.in_par or not only_in_par
        ]
        return judge(trials_of(TOWER, read_run(TOWER, {"puzzles": puzzles}))).kind

    return Counter(map(finding, people))


def fate_of(bench: Bench, player: Player, runs: int, takes_over_after: int = 0) -> Fate:
    mixed = handing_over(NEWCOMER, takes_over_after, player)
    dailies = [bench.daily(mixed) for _ in range(runs)]
    kinds = [judge(each.trials).kind for each in dailies]
    ranked = [
        kind is Kind.CLEAR
        or (kind is Kind.CONFIRM and bench.passes_check(player, _terms(bench, each)))
        for kind, each in zip(kinds, dailies, strict=True)
    ]
    return Fate(median(each.score for each in dailies), Counter(kinds), fmean(ranked))


def pass_rate(bench: Bench, held_for: Player, taken_by: Player, runs: int) -> float:
    """How often one player passes the check that another's usual run is set."""
    dailies = [bench.daily(held_for) for _ in range(min(runs, 41))]
    usual = median_low(each.score for each in dailies)
    terms = _terms(bench, next(each for each in dailies if each.score == usual))
    return fmean(bench.passes_check(taken_by, terms) for _ in range(runs))


def checks_met(bench: Bench, player: Player, days: int) -> int:
    """How many of so many dailies bring a check, for a player who never plays a fresh set."""
    shown: list[Showing] = []
    checks = 0
    for _ in range(days):
        daily = bench.daily(player)
        kind, showing, _ = judge(daily.trials)
        if kind is Kind.CONFIRM and not any(each.vouches_for(showing) for each in shown):
            checks += 1
            if bench.passes_check(player, _terms(bench, daily)):
                shown.append(showing)
    return checks


def even_thinking_rate(bench: Bench, player: Player, days: int, players: int) -> float:
    """The share of such players whose thinking times are put before a moderator."""
    return fmean(
        even_thinking([bench.daily(player).trials for _ in range(days)]) is not None
        for _ in range(players)
    )


def _terms(bench: Bench, held: Played) -> Terms:
    return terms_for(bench.rules, [each.played for each in held.trials])
