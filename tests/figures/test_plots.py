import pytest

from games.figures.plots import percent, shares, stacked
from games.figures.queries import Table


def test_blocks_stack_from_the_bottom_under_a_round_top():
    plot = stacked(Table(("puzzle", "a", "b"), {1: [10, 25], 2: [0, 0], 3: [0, 20]}), "a", "b")
    assert plot.ticks == [(40, 0), (20, 50), (0, 100)]
    assert [(column.x, column.blocks) for column in plot.columns] == [
        (0, [("a", 10, 750, 250), ("b", 25, 125, 625)]),
        (10, []),
        (20, [("b", 20, 500, 500)]),
    ]


@pytest.mark.parametrize(("most", "top"), [(0, 2), (3, 4), (10, 10), (11, 16), (20_001, 30_000)])
def test_the_middle_rule_is_a_whole_number(most, top):
    assert stacked(Table(("puzzle", "a"), {1: [most]}), "a").top == top


def test_a_share_of_nobody_is_empty_and_an_unknown_one_is_shaded():
    table = Table(("puzzle", "new", "back"), {1: [4, 1], 2: [0, 0], 3: [5, None]})
    plot = shares(table, "back", "new")
    assert [column.blocks for column in plot.columns] == [[("share", 25, 750, 250)], [], []]
    assert (plot.known_width, plot.width) == (20, 30)


def test_a_half_rounds_up():
    assert [percent(1, 8), percent(1, 200), percent(1, 201)] == [13, 1, 0]
