"""python -m studies {fit,training,trust} RECORDINGS"""

from argparse import ArgumentParser
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median

from games.engine.rules import GAMES
from games.training.choosing import RUNS_A_PAR
from games.trust.findings import Kind
from solvers.people.person import newcomer
from studies import fitting, rates, training
from studies.players import Bench, Player
from studies.recordings import read_people

REPEATS = 10
RUNS = 200
CHECKS = 1000
SETS = 12
TRAINEES, TRAINING_RUNS, RATED_PLAYERS = 1000, 6, 200
SEASON_DAYS, SEASONS = 90, 15


def fit(people: fitting.People) -> None:
    for name, figures in zip(("WEIGHTS", "TIMES", "CROWD"), fitting.fit(people), strict=True):
        print(f"{name} = {figures}")
    tallies = fitting.tallies_of(people)
    repeats = [fitting.cross_validate(tallies, seed) for seed in range(REPEATS)]
    print(f"\n{len(tallies)} puzzles, {REPEATS} repeats of {fitting.FOLDS}-fold cross-validation")
    for name, values in zip(fitting.Accuracy._fields, zip(*repeats, strict=True), strict=True):
        print(f"{name}: {fmean(values):.3f} ({min(values):.3f} to {max(values):.3f})")
    print(f"rank_correlation of par alone: {fitting.correlation_of_par(tallies):.3f}")


def train(people: fitting.People) -> None:
    for secret in (False, True):
        named = training.named_mistakes(people, secret=secret)
        shares = ", ".join(
            f"{name or 'unnamed'} {n / named.total():.1%}" for name, n in named.items()
        )
        print(f"{named.total()} first mistakes, {'secret' if secret else 'public'}: {shares}")
    for rules in GAMES.values():
        stock = training.stock_of(rules.name, RUNS_A_PAR * rules.training_size)
        print(f"\n{rules.title}: the share in par in each run, by skill")
        for skill in training.SKILLS:
            by_run = training.shares_in_par(rules, stock, skill, TRAINING_RUNS, TRAINEES)
            print(f"{skill}: {' '.join(f'{share:.0%}' for share in by_run)}")
        crowds = {
            "every level": training.evenly_spread(RATED_PLAYERS),
            "newcomers alone": [newcomer(Random(n)).skill for n in range(RATED_PLAYERS)],
        }
        for name, skills in crowds.items():
            print(
                f"Rank correlation, {name}: {training.rank_correlation(rules, stock, skills):.3f}"
            )


def trust(people: fitting.People) -> None:
    for times, only in product((1, 3), (False, True)):
        found = rates.recorded_findings(people, times_as_quick=times, only_in_par=only)
        print(f"Recorded, {times}x speed, {'in par' if only else 'all'}: {_shares(found)}")
    for game in rates.PROGRAMS:
        _trust_in(Bench(GAMES[game], seed=0, sets=SETS))


def _trust_in(bench: Bench) -> None:
    scouts, programs = rates.SCOUTS[bench.rules.name], rates.PROGRAMS[bench.rules.name]
    print(f"\n{bench.rules.title}: median score, findings, ranked, even thinking over ten days")
    everyone: dict[str, Player] = {"Newcomers": rates.any_newcomer, **rates.PRACTISED, **programs}
    for name, player in everyone.items():
        score, found, ranked = rates.fate_of(bench, player, RUNS)
        even = rates.even_thinking_rate(bench, player, days=10, players=RUNS // 5)
        print(f"{name}: {score:g} | {_shares(found)} | {ranked:.0%} | {even:.0%}")
    for name, (after, program) in rates.HANDOVERS[bench.rules.name].items():
        score, found, ranked = rates.fate_of(bench, program, RUNS, takes_over_after=after)
        print(f"{name}: {score:g} | {_shares(found)} | {ranked:.0%}")
    print(f"Passes within two tries, and checks met in {SEASON_DAYS} days")
    for name, player in rates.PRACTISED.items():
        met = [rates.checks_met(bench, player, SEASON_DAYS) for _ in range(SEASONS)]
        passes = rates.pass_rate(bench, player, player, CHECKS)
        print(f"{name}: {passes:.1%} | median {median(met)}, most {max(met)}")
    for name, scout in scouts.items():
        passes = rates.pass_rate(bench, scout, rates.NEWCOMER, CHECKS)
        print(f"A median newcomer. {name}: {passes:.1%}")


def _shares(found: Counter[Kind]) -> str:
    return ", ".join(f"{kind} {found[kind] / found.total():.1%}" for kind in Kind)


def main() -> None:
    studies = {"fit": fit, "training": train, "trust": trust}
    parser = ArgumentParser(prog="python -m studies")
    parser.add_argument("study", choices=list(studies))
    parser.add_argument("recordings", type=Path, help="see docs/difficulty.md")
    arguments = parser.parse_args()
    try:
        people = read_people(arguments.recordings)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"Cannot read the recordings: {error}")
    studies[arguments.study](people)


if __name__ == "__main__":
    main()
