import pytest

from solvers import die
from solvers.die.legs import Legs
from tests.solvers.support import PlainDie, fewest_moves, seed, shortest_greedy_route


def reachable_squares(game):
    squares = [game.start[:2]]
    for row, column in squares:
        beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        squares += (beside & game.open.keys()) - set(squares)
    return set(squares)


@pytest.mark.parametrize("first_day", range(0, 365, 73))
def test_a_year_of_sets_has_true_rising_pars_open_grids_and_two_traps(first_day):
    for day in range(first_day, first_day + 73):
        puzzles = die.generate(seed(day), die.GENERATOR)
        games = [PlainDie(puzzle) for puzzle in puzzles]
        pars = [fewest_moves(game, game.start) for game in games]
        greedy = [shortest_greedy_route(game, game.start) for game in games]

        assert len({tuple(puzzle["grid"]) for puzzle in puzzles}) == len(puzzles) == 5
        assert [puzzle["par"] for puzzle in puzzles] == pars == sorted(pars)
        assert 18 <= pars[0] <= pars[-1] <= 26
        assert sum(route > par for route, par in zip(greedy, pars, strict=True)) >= 2
        for puzzle, game in zip(puzzles, games, strict=True):
            assert [len(row) for row in puzzle["grid"]] == [5] * 6
            assert sorted("".join(game.open.values()).replace(".", "")) == list("1234SX")
            assert 2 <= 30 - len(game.open) <= 7
            assert reachable_squares(game) == game.open.keys()


def test_a_corridor_that_cannot_turn_the_die_has_no_par():
    grid = ["S1234", "####X", "#####", "#####", "#####", "#####"]
    assert Legs(die.parse({"grid": grid, "die": [1, 2, 3]})).par() is None
