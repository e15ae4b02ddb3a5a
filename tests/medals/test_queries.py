from datetime import UTC, datetime, timedelta

import pytest

from games.dailies.actions.days import ensure_day
from games.engine.rules import GAMES
from games.leaderboards.queries.leaderboards import Placing
from games.medals.queries import medal_for, medals_of
from games.moderation.actions.decisions import ban, remove_run, void_day
from tests.support.divisions import AFTER_THE_TURN, field
from tests.support.leaderboards import TODAY, result
from tests.support.pages import words
from tests.support.staff import moderator

DAY = timedelta(days=1)
FRIDAY_CLOSES = datetime(2026, 12, 26, 0, 30, tzinfo=UTC)


def won(player, game="tower"):
    player.refresh_from_db()
    return [(medal.kind, medal.period.slug) for medal in medals_of(player, GAMES[game])]


@pytest.mark.parametrize(
    ("rank", "out_of", "kind"),
    [
        *((1, 2, "gold"), (2, 400, "silver"), (3, 19, "bronze"), (4, 39, None)),
        *((4, 40, "tenth"), (40, 409, "tenth"), (41, 409, None)),
    ],
)
def test_a_place_earns_its_best_medal(rank, out_of, kind):
    assert medal_for(Placing(rank, out_of)) == kind


def test_each_leaderboard_gives_its_medals_when_it_closes(db, clock):
    first, _, third, fourth, fifth, *_ = field(40)
    clock.move_to(FRIDAY_CLOSES - timedelta(seconds=5))
    assert won(first) == []
    clock.move_to(FRIDAY_CLOSES)
    assert [won(third), won(fourth), won(fifth)] == [
        [("bronze", "2026-12-25")],
        [("tenth", "2026-12-25")],
        [],
    ]
    clock.move_to(AFTER_THE_TURN)
    assert won(first) == [("gold", "2026-W52"), ("gold", "2026-12-25")]
    clock.shift(4 * DAY)
    assert won(first)[0] == ("gold", "2026-12")


def test_medals_follow_a_ban_and_a_verdict(db, clock):
    first, second, third = field(3, on=TODAY - DAY)
    maud = moderator()
    ban(maud, first, "Cheating")
    remove_run(maud, second.runs.get(), "Cheating")
    assert [won(first), won(second), won(third)] == [[], [], [("gold", "2026-12-24")]]


def test_a_perfect_die_daily_is_a_medal_at_once_and_no_tower_score_is(db, clock):
    ada, bo = result("Ada", 0, game="die"), result("Bo", 1, game="die")
    result(ada, 0)
    assert [won(ada, "die"), won(bo, "die"), won(ada)] == [[("perfect", "2026-12-25")], [], []]
    remove_run(moderator(), ada.runs.get(game="die"), "A solver")
    assert won(ada, "die") == []


def test_a_streak_earns_a_medal_at_each_length_and_a_void_day_breaks_none(db, clock, toy):
    for back in {*range(39)} - {3, 31}:
        ada = result("Ada", 1, game=toy.name, on=TODAY - back * DAY)
    void_day(moderator(), ensure_day(toy.name, TODAY - 3 * DAY), "A broken set")
    streaks = [(each.days, each.period.first) for each in medals_of(ada, toy) if each.days]
    assert streaks == [(30, TODAY), (7, TODAY - 24 * DAY), (7, TODAY - 32 * DAY)]


def test_a_profile_shows_the_tier_and_like_medals_together(db, clock, client):
    first, *_ = field(10)
    result(first, 1, on=TODAY - DAY)
    assert "Stone Tier 1 of 5" in words(client.get("/players/p9"))
    assert "No medals yet" in words(client.get("/players/p9"))
    clock.move_to(AFTER_THE_TURN)
    text = words(client.get("/players/p0"))
    assert "Amber Tier 2 of 5" in text
    assert "First of a week 1 First of a day ×2" in text
