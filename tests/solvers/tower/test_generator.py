from functools import cache

from solvers import tower
from tests.solvers.support import PlainTower, seed

HEIGHTS = [[3, 2, 1]] * 8 + [[4, 3, 2]] * 14 + [[5, 4, 3]] * 38
PARS = [2, 2, 3, 3, 4, 4, 5, 5]
PARS += [5] * 3 + [6] * 4 + [7] * 4 + [8] * 3
PARS += [8] * 2 + [9] * 3 + [10] * 8 + [11] * 10 + [12] * 15


def without_colour(puzzle):
    """Heights, start and goal, with the balls renamed in the order that the start shows them."""
    game = PlainTower(puzzle)
    balls = "".join(game.start)
    renamed = str.maketrans(balls, "abcde"[: len(balls)])
    start, goal = (
        tuple(peg.translate(renamed) for peg in pegs) for pegs in (game.start, game.goal)
    )
    return tuple(game.heights), start, goal


@cache
def pars_from(heights, start):
    game = PlainTower({"heights": heights, "start": start, "goal": start})
    pars, queue = {start: 0}, [start]
    for pegs in queue:
        for after in game.moves(pegs).values():
            if after not in pars:
                pars[after] = pars[pegs] + 1
                queue.append(after)
    return pars


def test_a_year_of_sets_follows_the_ladder_with_true_pars_and_no_repeats():
    assert sum(PARS) == 532
    sets = set()
    for day in range(365):
        puzzles = tower.generate(seed(day), tower.GENERATOR)
        problems = [without_colour(puzzle) for puzzle in puzzles]
        assert [puzzle["heights"] for puzzle in puzzles] == HEIGHTS
        assert [puzzle["par"] for puzzle in puzzles] == PARS
        assert [pars_from(heights, start)[goal] for heights, start, goal in problems] == PARS
        assert len(set(problems)) == 60
        for puzzle in puzzles:
            balls = sorted(ball for peg in puzzle["start"] for ball in peg)
            assert balls == list(range(puzzle["heights"][0]))
        sets.add(tuple(problems))
    assert len(sets) == 365
