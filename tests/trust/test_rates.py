"""The findings and checks, against recorded people and simulated ones. Every draw is seeded."""

from statistics import median

import pytest

from games.engine.rules import GAMES
from games.trust.findings import Kind, judge
from games.trust.terms import MOST_CLOCK_MS, terms_for
from studies import rates
from studies.players import Bench, handing_over, solver, stopping
from tests.solvers.support import recorded_people

pytestmark = pytest.mark.any_storage

both_games = pytest.mark.parametrize("game", ["tower", "die"])


def bench_of(game):
    return Bench(GAMES[game], seed=0, sets=4)


def findings(game, player, runs=8):
    bench = bench_of(game)
    return {judge(bench.daily(player).trials).kind for _ in range(runs)}


@pytest.mark.parametrize("times_as_quick", [1, 3])
@pytest.mark.parametrize("only_in_par", [False, True])
def test_no_recorded_person_is_held_and_few_are_asked(times_as_quick, only_in_par):
    found = rates.recorded_findings(
        recorded_people(), times_as_quick=times_as_quick, only_in_par=only_in_par
    )
    assert (found.total(), found[Kind.HOLD]) == (121, 0)
    if times_as_quick == 1 and not only_in_par:
        assert found[Kind.CONFIRM] <= 0.02 * found.total()


@pytest.mark.parametrize(
    ("game", "player", "finding"),
    [
        ("tower", stopping(solver(300, 300), after=8), Kind.CLEAR),
        ("tower", stopping(solver(120, 120), after=8), Kind.HOLD),
        ("tower", stopping(solver(3000, 500), after=20), Kind.CONFIRM),
        ("tower", stopping(solver(7000, 1200), after=20), Kind.CONFIRM),
        ("tower", solver(120, 120), Kind.HOLD),
        ("tower", solver(650, 650), Kind.HOLD),
        ("die", solver(60, 60), Kind.HOLD),
        ("die", solver(100, 100, mistakes=1), Kind.HOLD),
        ("die", solver(700, 700), Kind.HOLD),
        ("die", solver(1200, 1200), Kind.CONFIRM),
        ("die", solver(15_000, 1000), Kind.CONFIRM),
        ("die", solver(100_000, 3000), Kind.CONFIRM),
    ],
)
def test_the_finding_for_an_even_pace(game, player, finding):
    assert findings(game, player) == {finding}


@pytest.mark.parametrize(
    ("game", "after", "program"),
    [
        ("tower", 10, solver(120, 120)),
        ("tower", 10, solver(4000, 600, jitter=0.3)),
        ("die", 3, solver(60, 60)),
        ("die", 3, solver(700, 700)),
    ],
)
def test_handing_over_for_the_hard_puzzles_is_never_clear(game, after, program):
    bench, player = bench_of(game), handing_over(rates.NEWCOMER, after, program)
    runs = [bench.daily(player).trials for _ in range(20)]
    handed_over = [trials for trials in runs if len(trials) > after]
    assert len(handed_over) >= 5
    assert Kind.CLEAR not in {judge(trials).kind for trials in handed_over}


@both_games
def test_simulated_people_are_never_held_and_newcomers_hardly_ever_asked(game):
    found = rates.fate_of(bench_of(game), rates.any_newcomer, runs=100).findings
    assert found[Kind.HOLD] == 0
    assert found[Kind.CONFIRM] <= 2
    for player in rates.PRACTISED.values():
        assert Kind.HOLD not in findings(game, player, runs=30)


def test_a_newcomers_daily_ends_near_puzzle_ten():
    bench = bench_of("tower")
    dailies = [bench.daily(rates.any_newcomer) for _ in range(200)]
    assert 9 <= median(len(each.trials) for each in dailies) <= 11
    assert 22 <= median(each.score for each in dailies) <= 30


@both_games
def test_a_check_passes_its_own_level_and_not_a_newcomer(game):
    bench = bench_of(game)
    for player in rates.PRACTISED.values():
        assert rates.pass_rate(bench, player, player, runs=150) >= 0.95
    for scout in rates.SCOUTS[game].values():
        assert rates.pass_rate(bench, scout, scout, runs=5) == 1
        assert rates.pass_rate(bench, scout, rates.NEWCOMER, runs=300) <= 0.05


@both_games
def test_a_strong_player_seldom_meets_a_check(game):
    bench = bench_of(game)
    assert median(rates.checks_met(bench, rates.PRACTISED["Strong"], 30) for _ in range(5)) <= 2


def test_no_check_of_tower_has_more_than_three_minutes_on_its_clocks():
    tower = GAMES["tower"]
    played = [each.played for each in bench_of("tower").daily(solver(10, 10)).trials]
    for solved in range(1, 61):
        places, to_solve, *_ = terms_for(tower, played[:solved])
        assert sum(tower.time_limit_ms(place + 1) for place in places) <= MOST_CLOCK_MS
        assert 1 <= to_solve <= len(places) <= places.stop <= solved


def test_even_thinking_is_noticed_in_a_program_and_not_in_people():
    bench = bench_of("tower")
    program = stopping(solver(6000, 1200, jitter=0.2), after=15)
    assert rates.even_thinking_rate(bench, program, days=7, players=5) == 1
    assert rates.even_thinking_rate(bench, rates.PRACTISED["Keen"], days=7, players=10) == 0
