from math import exp
from random import Random

import pytest

from games.ratings.method import LOWEST, MOST_DEVIATION, Rating


def test_a_surprise_moves_a_rating_most_and_every_puzzle_makes_it_surer():
    known = Rating(1500, 100)
    hard_won, easy_won, hard_lost, easy_lost = after = [
        known.after(difficulty, in_par) for in_par in (True, False) for difficulty in (0.2, 0.9)
    ]
    assert hard_won.value > easy_won.value > 1500 > hard_lost.value > easy_lost.value
    assert all(each.deviation < 100 for each in after)


@pytest.mark.parametrize("difficulty", [0.7, 0.4, 0.05])
def test_it_settles_at_the_same_value_on_easy_and_on_hard_puzzles(difficulty):
    random, rating, values = Random(0), Rating(), []
    for _ in range(2000):
        rating = rating.after(difficulty, random.random() < difficulty ** exp(-0.5))
        values.append(rating.value)
    assert sum(values[200:]) / 1800 == pytest.approx(1600, abs=30)


def test_it_stays_within_bounds_whatever_is_played():
    rating = Rating()
    for difficulty in [1.0, 0.999] * 100:
        rating = rating.after(difficulty, in_par=False)
    assert rating.value == LOWEST
    assert Rating(100, 50).after(1e-9, in_par=True).value > 100


def test_time_away_widens_the_deviation_alone():
    assert Rating(1700, 60).rested(64) == (1700, 100)
    assert Rating(1700, 60).rested(10_000).deviation == MOST_DEVIATION
    assert Rating(1700, 60).rested(-1) == (1700, 60)
