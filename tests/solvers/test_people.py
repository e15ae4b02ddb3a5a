from random import Random
from statistics import fmean

import pytest

from solvers import die, tower
from solvers.die.legs import Legs
from solvers.people import fitted
from solvers.people.difficulty import difficulty
from solvers.people.person import Person
from solvers.people.timing import thinking_ms, usual_ms
from solvers.search import distance, replay
from studies import fitting
from tests.solvers.support import DIE, TOWER, recorded_people, seed
from tests.toy_game import solver as climb


def generated(solver, sets=1):
    return [
        each for number in range(sets) for each in solver.generate(seed(number), solver.GENERATOR)
    ]


def test_the_published_figures_are_what_the_recordings_give():
    assert fitting.fit(recorded_people()) == (fitted.WEIGHTS, fitted.TIMES, fitted.CROWD)


def test_it_predicts_puzzles_that_it_was_not_fitted_on():
    accuracy = fitting.cross_validate(fitting.tallies_of(recorded_people()), seed=0)
    assert accuracy.rank_correlation >= 0.82
    assert accuracy.mean_error <= 0.11


def test_puzzles_of_one_par_differ():
    of_par_four = [tower.parse(tower.generate_one(seed(number), 4)) for number in range(60)]
    shares = list(map(difficulty, of_par_four))
    assert max(shares) - min(shares) > 0.3


def test_colours_make_no_difference():
    for each in generated(tower)[::7]:
        assert difficulty(tower.parse(each)) == pytest.approx(difficulty(tower.essence(each)))


def test_more_balls_and_moves_are_harder_and_take_longer():
    puzzles = generated(tower)
    stages = [puzzles[:8], puzzles[8:22], puzzles[22:40]]
    three, four, five = (fmean(difficulty(tower.parse(p)) for p in stage) for stage in stages)
    assert 1 > three > 0.7 > four > 0.15 > five > 0
    assert thinking_ms(three) < thinking_ms(four) < thinking_ms(five) < usual_ms(five, 10)


def test_traps_are_the_harder_die_puzzles():
    by_trap = {True: [], False: []}
    for each in generated(die, sets=3):
        puzzle = die.parse(each)
        by_trap[Legs(puzzle).greedy_length() != each["par"]].append(difficulty(puzzle))
    assert 0 < fmean(by_trap[True]) < fmean(by_trap[False]) / 2 < 0.1


def test_a_game_with_no_model_of_its_own_gets_the_general_one():
    assert difficulty(climb.Climb(1)) == 1
    assert 1 > difficulty(climb.Climb(6)) > difficulty(climb.Climb(95)) > 0


@pytest.mark.parametrize(
    "puzzle", [tower.parse(generated(tower)[11]), climb.Climb(46)], ids=["tower", "climb"]
)
def test_simulated_newcomers_solve_it_as_often_as_its_difficulty_says(puzzle):
    random, par = Random(1), distance(puzzle, puzzle.start)

    def in_par(person):
        moves = [
            move for (move, _), _ in zip(person.moves(puzzle, random), range(par), strict=False)
        ]
        return puzzle.is_solved(replay(puzzle, moves))

    rates = [fmean(in_par(Person(skill)) for _ in range(1000)) for skill in (0, 2)]
    assert rates[0] == pytest.approx(difficulty(puzzle), abs=0.05)
    assert rates[1] > rates[0] + 0.2


@pytest.mark.parametrize("puzzle", [tower.parse(TOWER), die.parse(DIE)], ids=["tower", "die"])
def test_even_a_poor_player_gets_there_in_the_end(puzzle):
    moves = [move for move, _ in Person(skill=-1.5).moves(puzzle, Random(2))]
    assert puzzle.is_solved(replay(puzzle, moves))
