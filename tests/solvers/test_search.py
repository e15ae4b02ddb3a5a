import json

import pytest

from solvers import die, tower
from solvers.puzzle import UnsolvableError
from solvers.search import best_line, best_line_from, distance, proven, replay
from solvers.tower.graph import recoloured, shapes
from tests.solvers.support import DIE, TOWER, PlainTower, fewest_moves, seed, shared_bytes

plain_search = best_line.dispatch(object)

CUT_OFF = {
    "heights": [5, 3, 1],
    "start": [[0, 1, 2, 3, 4], [], []],
    "goal": [[1, 0, 2, 3, 4], [], []],
}
WALLED_IN = {**DIE, "grid": ["S#...", "#1...", "...2.", ".....", "3...4", "....X"]}


@pytest.mark.parametrize(
    ("name", "count"), [("shallice-1982.json", 12), ("fimbel-2009.json", 1296)]
)
def test_par_agrees_with_every_published_minimum(name, count):
    problems = json.loads(shared_bytes(name))["problems"]
    assert len(problems) == count
    for problem in problems:
        puzzle = tower.parse(problem)
        line = best_line(puzzle)
        assert len(line) == problem["published"]
        assert puzzle.is_solved(replay(puzzle, line))
        assert line == plain_search(puzzle)


@pytest.mark.parametrize("solver", [tower, die])
def test_search_and_distances_choose_the_same_line(solver):
    for data in solver.generate(seed(1), solver.GENERATOR):
        puzzle = solver.parse(data)
        assert plain_search(puzzle) == best_line(puzzle) == best_line_from(puzzle, puzzle.start)


@pytest.mark.parametrize("heights", [[6, 6, 6], [1, 3, 5], [2, 2, 2], [2, 5, 1], [1, 4, 1]])
def test_shared_tower_distances_hold_for_any_heights(heights):
    for start in shapes(heights, 5):
        goal = recoloured(shapes(heights, 5)[0], [3, 0, 4, 2, 1])
        data = {"heights": heights, "start": start, "goal": goal}
        puzzle, game = tower.parse(data), PlainTower(data)
        assert distance(puzzle, puzzle.start) == fewest_moves(game, game.start)


def test_best_line_goes_on_from_a_mistake():
    puzzle = tower.parse(TOWER)
    assert best_line_from(puzzle, replay(puzzle, ["02"])) == ["21"]


@pytest.mark.parametrize("puzzle", [tower.parse(CUT_OFF), die.parse(WALLED_IN)])
def test_an_unreachable_goal_has_no_line_and_no_distance(puzzle):
    assert distance(puzzle, puzzle.start) is None
    with pytest.raises(UnsolvableError):
        best_line(puzzle)


@pytest.mark.parametrize(("line", "par"), [(["02"], 1), (["01"], 2)])
def test_a_generated_puzzle_is_refused_unless_its_line_solves_it_in_par(line, par):
    with pytest.raises(RuntimeError, match="does not solve"):
        proven(tower.parse(TOWER), line, par)
