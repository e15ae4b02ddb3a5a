import pytest

from tests.support.divisions import field, give_tier
from tests.support.pages import guest_visit, visiting_as, words
from tests.support.play import account
from tests.support.trust import PERFECT_DIE, daily_as


@pytest.mark.parametrize(
    ("size", "place", "tier", "stakes"),
    [
        (27, 5, 2, "5th of 27 in your division, in line to go up"),
        (27, 6, 2, "6th of 27 in your division, 11 points from going up"),
        (27, 24, 2, "24th of 27 in your division, 21 points from staying up"),
        (27, 24, 1, "24th of 27 in your division, 191 points from going up"),
        (27, 1, 5, "1st of 27 in your division, at the top tier"),
        (7, 1, 1, "1st of 7 in your division, 3 players short of anyone going up"),
    ],
)
def test_it_says_what_is_at_stake(db, clock, size, place, tier, stakes):
    players = field(size)
    give_tier(tier)
    text = words(visiting_as(players[place - 1]).get("/divisions/tower"))
    assert stakes in text
    assert ("you sit with Stone this week" in text) == (tier > 1)


def test_it_says_how_to_get_a_seat(db, clock, client):
    for visitor in (client, guest_visit()[1]):
        assert "Pick a name" in words(visitor.get("/divisions/die"))
    assert "Your next ranked Die daily" in words(visiting_as(account("Ada")).get("/divisions/die"))
    assert client.get("/divisions/chess").status_code == 404


def test_a_held_run_leads_to_its_check(db, clock, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    held = daily_as(PERFECT_DIE, account("Ada"), clock, "die")
    page = visiting_as(held.player).get("/divisions/die")
    assert f'href="/runs/{held.id}/result">Confirm it' in page.text
