import pytest

from solvers import die
from solvers.notations import read_puzzles
from tests.solvers.notations.examples import GRID, problems, results
from tests.solvers.support import DIE


def test_a_die_line_belongs_to_the_one_grid_below_it():
    reading = read_puzzles(die, f"{GRID}\ndie 2 3 1\n{GRID}\n{GRID}")
    assert [puzzle["die"] for puzzle, _ in results(reading)] == [[1, 2, 3], [2, 3, 1], [1, 2, 3]]
    assert [solved.place for solved in reading.puzzles] == ["line 1", "line 8", "line 16"]


@pytest.mark.parametrize(
    "text",
    [
        f"Die: 1.0, 2, 3\n\n{GRID}",
        f"Die puzzles for May\n\n# Puzzle 1\n{GRID}",
        GRID.lower(),
        GRID.replace("...", "…"),
        "die;1;2;3;\n" + "\n".join(";".join(row) for row in DIE["grid"]) + "\n;;;;",
        "\n".join(f'"{row}"' for row in DIE["grid"]),
    ],
)
def test_a_grid_reads_the_same_however_it_was_typed(text):
    assert results(read_puzzles(die, text)) == [(DIE, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"die 1 2\n{GRID}", 'line 1: A die line is "die" and three faces'),
        (f"dye 2 3 1\n{GRID}", 'line 1: A die line is "die" and three faces'),
        (f"die 1 6 2\n{GRID}", "line 1: The die must be three different faces"),
        (f"{GRID}die 2 3 1", "line 7: A die line goes just above its grid"),
        (f"{GRID}\n{GRID[6:]}\n{GRID}", "line 8: The grid must have 6 rows, not 5."),
        (GRID * 2, "line 1: The grid must have 6 rows, not 12."),
        (GRID.replace("X", "E"), 'line 1: Row 6 of the grid has "E"'),
    ],
)
def test_what_is_wrong_is_named_with_its_line(text, message):
    (problem,) = problems(read_puzzles(die, text))
    assert message in problem
