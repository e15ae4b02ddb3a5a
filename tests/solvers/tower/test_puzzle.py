import pytest

from solvers import tower
from solvers.puzzle import BadPuzzleError, IllegalMoveError
from solvers.tower.graph import distances_to, shapes
from tests.solvers.support import TOWER

PUZZLE = tower.parse(TOWER)


@pytest.mark.parametrize(
    ("heights", "balls", "positions", "largest_par"),
    [((3, 2, 1), 3, 36, 8), ((4, 3, 2), 4, 264, 10), ((5, 4, 3), 5, 2040, 13)],
)
def test_position_graphs_have_their_known_size_and_width(heights, balls, positions, largest_par):
    tables = [distances_to(heights, shape) for shape in shapes(heights, balls)]
    assert {len(table) for table in tables} == {positions}
    assert max(max(table.values()) for table in tables) == largest_par


def test_five_balls_on_5_3_1_are_not_connected():
    every_shape = shapes((5, 3, 1), 5)
    assert len(distances_to((5, 3, 1), every_shape[0])) < len(every_shape) * 120


def test_a_move_carries_the_top_ball():
    assert PUZZLE.play(PUZZLE.start, "02") == ((0,), (2,), (1,))
    assert PUZZLE.is_solved(PUZZLE.play(PUZZLE.start, "01"))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("20", "right peg has no ball"),
        ("01", "middle peg is full"),
        ("00", "to another"),
        ("07", "three pegs"),
    ],
)
def test_an_illegal_move_names_its_cause(move, cause):
    assert tower.is_move(move)
    with pytest.raises(IllegalMoveError, match=cause):
        PUZZLE.play(PUZZLE.goal, move)


@pytest.mark.parametrize("text", ["", "0", "012", "0a", "N", "٠١", "0²", "0\n", "-1"])
def test_only_two_ascii_digits_spell_a_move(text):
    assert not tower.is_move(text)


def test_recolouring_keeps_a_puzzles_essence_and_nothing_else_does():
    recoloured = {**TOWER, "start": [[4, 0], [1], []], "goal": [[4], [1, 0], []]}
    assert tower.essence(recoloured) == tower.essence(TOWER)
    assert tower.essence({**TOWER, "goal": [[1], [2, 0], []]}) != tower.essence(TOWER)
    assert tower.essence({**TOWER, "heights": [3, 3, 3]}) != tower.essence(TOWER)


def test_a_puzzle_is_written_as_it_was_read():
    assert {**PUZZLE.to_json(), "par": 1} == TOWER


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"heights": [3, 2]}, "three numbers from 1 to 6"),
        ({"heights": [7, 2, 1]}, "three numbers from 1 to 6"),
        ({"heights": [3, 2, 0]}, "three numbers from 1 to 6"),
        ({"heights": [3, 2, True]}, "whole numbers"),
        ({"heights": [3, 2, 1.5]}, "whole numbers"),
        ({"start": [[0, 1, 2]]}, "three pegs"),
        ({"start": [[0], [], [1, 2]]}, "2 balls on the right peg, which holds 1"),
        ({"start": [[0, 0], [2], []]}, "same ball twice"),
        ({"goal": [[0, 1], [], []]}, "as many balls, not 3 and 2"),
        ({"goal": [[0, 1], [3], []]}, "a ball that the start does not have"),
        ({"start": [[0], [], []], "goal": [[], [0], []]}, "2 to 5 balls, not 1"),
        ({"start": [[0, 5], [], []], "goal": [[5], [0], []]}, "numbered from 0 to 4"),
        ({"start": [[0, -1], [], []], "goal": [[-1], [0], []]}, "numbered from 0 to 4"),
    ],
)
def test_a_bad_puzzle_names_its_cause(change, cause):
    with pytest.raises(BadPuzzleError, match=cause):
        tower.parse({**TOWER, **change})
