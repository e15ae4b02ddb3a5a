import random
from collections import Counter
from itertools import pairwise

import pytest

from solvers import die, tower
from solvers.analysis import analyse, count_best_lines
from solvers.puzzle import IllegalMoveError
from solvers.search import best_line
from tests.solvers.support import DIE, TOWER, PlainDie, PlainTower, fewest_moves, seed

GAMES = [(tower, PlainTower, range(1, 14)), (die, PlainDie, range(16, 30))]


def wander(rng, game, line):
    """Some of the best line, then random moves: the moves and the states that they pass."""
    moves, states = [], [game.start]
    followed = rng.randint(0, len(line))
    while len(moves) < followed + 5 and not game.solved(states[-1]):
        options = game.moves(states[-1])
        moves.append(line[len(moves)] if len(moves) < followed else rng.choice(list(options)))
        states.append(options[moves[-1]])
    return moves, states


@pytest.mark.parametrize(("solver", "plain", "pars"), GAMES)
@pytest.mark.parametrize("number", range(25))
def test_costs_and_first_mistake_agree_with_brute_force(solver, plain, pars, number):
    rng = random.Random(number)
    data = solver.generate_one(seed(number), rng.choice(pars))
    puzzle, game = solver.parse(data), plain(data)
    moves, states = wander(rng, game, best_line(puzzle))

    left = [fewest_moves(game, state) for state in states]
    finishes = [used + more for used, more in enumerate(left)]
    lost = [index for index, finish in enumerate(finishes[1:]) if finish > data["par"]]

    analysis = analyse(puzzle, moves)
    assert list(analysis.distances) == left
    assert analysis.costs == [after - before for before, after in pairwise(finishes)]
    assert analysis.first_mistake == min(lost, default=None)


@pytest.mark.parametrize(("solver", "plain", "pars"), GAMES)
@pytest.mark.parametrize("number", range(5))
def test_best_lines_are_all_the_walks_that_end_solved_on_par(solver, plain, pars, number):
    data = solver.generate_one(seed(number), pars[number * 2])
    game = plain(data)
    walks = Counter([game.start])
    for _ in range(data["par"]):
        earlier, walks = walks, Counter()
        for state, count in earlier.items():
            walks.update(dict.fromkeys(game.moves(state).values(), count))
    expected = sum(count for state, count in walks.items() if game.solved(state))
    assert count_best_lines(solver.parse(data)) == expected


def test_a_detour_costs_what_it_adds():
    analysis = analyse(tower.parse(TOWER), ["02", "21"])
    assert (analysis.distances, analysis.costs, analysis.first_mistake) == ((1, 1, 0), [1, 0], 0)


def test_an_unfinished_best_line_has_no_mistake():
    puzzle = die.parse(DIE)
    assert analyse(puzzle, []).first_mistake is None
    assert analyse(puzzle, best_line(puzzle)[:10]).first_mistake is None


def test_an_illegal_move_cannot_be_analysed():
    with pytest.raises(IllegalMoveError):
        analyse(tower.parse(TOWER), ["20"])


def test_an_unsolvable_puzzle_has_no_best_lines():
    stuck = tower.parse({"heights": [1, 1, 1], "start": [[0], [1], [2]], "goal": [[1], [0], [2]]})
    assert count_best_lines(stuck) == 0
