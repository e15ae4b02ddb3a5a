"""The figures of docs/training.md, with a smaller stock and fewer players."""

import pytest

from games.engine.rules import GAMES
from studies import training
from tests.support.training import EACH_PAR

pytestmark = pytest.mark.any_storage


@pytest.mark.parametrize("game", EACH_PAR)
def test_players_of_every_level_settle_at_about_seven_in_ten_after_four_runs(game):
    rules, stock = GAMES[game], training.stock_of(game, EACH_PAR[game])
    for skill in (-1, 0, 1, 2.5):
        shares = training.shares_in_par(rules, stock, skill, 6, players=800 // rules.training_size)
        assert 0.6 <= sum(shares[4:]) / 2 <= 0.8, skill


@pytest.mark.parametrize("game", EACH_PAR)
def test_forty_puzzles_each_put_200_players_in_order(game):
    rules, stock = GAMES[game], training.stock_of(game, EACH_PAR[game])
    assert training.rank_correlation(rules, stock, training.evenly_spread(200)) >= 0.9
