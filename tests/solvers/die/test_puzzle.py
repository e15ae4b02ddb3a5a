from functools import reduce

import pytest

from solvers import die
from solvers.die.rolling import DICE, die_of, roll, square_of
from solvers.puzzle import BadPuzzleError, IllegalMoveError
from solvers.search import best_line, distances_from, replay
from tests.solvers.support import DIE

PUZZLE = die.parse(DIE)


def with_top_rows(*rows):
    return {**DIE, "grid": [*rows, *DIE["grid"][len(rows) :]]}


def test_24_orientations_are_reachable_from_any_one():
    for start in DICE:
        assert len(distances_from([start], lambda faces: [roll(faces, m) for m in "NESW"])) == 24


@pytest.mark.parametrize("moves", ["NS", "SN", "EW", "WE"])
def test_there_and_back_restores_the_die(moves):
    assert [reduce(roll, moves, faces) for faces in DICE] == DICE


@pytest.mark.parametrize(("moves", "faces"), [("ESWN", (3, 6, 5)), ("SENW", (5, 4, 1))])
def test_rolling_round_a_square_turns_the_die(moves, faces):
    pose, _ = replay(PUZZLE, moves)
    assert (square_of(pose), die_of(pose)) == (0, faces)


@pytest.mark.parametrize(
    ("top_row", "faces", "collected"),
    [("S1..#", [2, 3, 1], 1), ("S1..#", [1, 2, 3], 0)],
)
def test_gold_is_collected_only_with_its_number_on_top(top_row, faces, collected):
    puzzle = die.parse({**with_top_rows(top_row, "....."), "die": faces})
    assert replay(puzzle, "E")[1] == collected


def test_gold_out_of_turn_and_an_early_exit_are_plain_squares():
    grid = ["S2X..", ".1...", ".....", ".....", "3...4", "....."]
    puzzle = die.parse({"grid": grid, "die": [1, 3, 2]})
    assert replay(puzzle, "EE")[1] == 0


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("N", "off the grid"), ("W", "off the grid"), ("SEEEEE", "off the grid"), ("EEEE", "wall")],
)
def test_an_illegal_roll_names_its_cause(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        replay(PUZZLE, moves)


def test_nothing_follows_the_exit():
    with pytest.raises(IllegalMoveError, match="already home"):
        replay(PUZZLE, [*best_line(PUZZLE), "W"])


def test_only_the_four_capitals_spell_a_move():
    texts = ["N", "E", "S", "W", "", "n", "NE", "01"]
    assert list(filter(die.is_move, texts)) == ["N", "E", "S", "W"]


def test_the_essence_is_the_grid_and_the_die():
    assert die.essence({**DIE, "par": 0}) == die.essence(DIE)
    assert die.essence({**DIE, "die": [2, 3, 1]}) != die.essence(DIE)


def test_a_puzzle_is_written_as_it_was_read():
    assert {**PUZZLE.to_json(), "par": len(best_line(PUZZLE))} == DIE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "is an object with"),
        ({"grid": DIE["grid"]}, 'no "die"'),
        ({**DIE, "grid": "S...."}, "list of rows"),
        ({**DIE, "grid": DIE["grid"][:5]}, "6 rows, not 5"),
        (with_top_rows("S..."), "Row 1 .* 5 squares, not 4"),
        (with_top_rows("S...5"), 'Row 1 of the grid has "5"'),
        (with_top_rows("....."), "no start"),
        (with_top_rows("S...3"), "more than one gold square 3"),
        ({**DIE, "die": [1, 6, 2]}, "opposite"),
        ({**DIE, "die": [1, 2]}, "three different faces"),
    ],
)
def test_a_bad_puzzle_names_its_cause(data, cause):
    with pytest.raises(BadPuzzleError, match=cause):
        die.parse(data)
