"""What the result screen says that a run did."""

from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest
from games.leagues.actions import create_league, join_league
from games.leagues.queries import climbs
from games.runs.actions.starting import start_daily, start_practice
from tests.support.divisions import CLOSE
from tests.support.leaderboards import TODAY, crowd, result
from tests.support.pages import visiting_as, words
from tests.support.play import account, play, play_daily

DAY = timedelta(days=1)


@pytest.fixture
def ada(db, clock):
    return account("Ada")


def shown(run):
    return visiting_as(run.player).get(f"/runs/{run.id}/result")


def league_of(name, *players):
    league = create_league(players[0], name)
    for player in players[1:]:
        join_league(league, player)


def test_it_gives_the_place_in_the_division_and_the_places_gained_in_leagues(ada, clock):
    others = crowd([(score, 1) for score in (30, 15, 12, 9, 7, 6, 2, 2, 1)], on=TODAY - DAY)
    league_of("<b>Family</b>", ada, others[0], *others[3:7])
    league_of("Work", others[1], ada)
    league_of("Alone", ada)
    league_of("Not hers", *others)
    result(ada, 3, on=TODAY - DAY)
    run = play_daily(ada, solve=3)
    text = words(shown(run))
    assert "4th of 10 in your division, 6 points from going up" in text
    assert "Up 3 places to 2nd of 6 this week in &lt;b&gt;Family&lt;/b&gt;" in text
    assert "= 2nd of 2 this week in Work" in text
    assert "Alone" not in text
    assert "Not hers" not in text
    clock.shift(DAY)
    later = words(shown(run))
    assert "in your division" not in later
    assert "A medal: First of a day" in later


def test_a_first_run_of_the_week_climbs_from_the_bottom_and_a_sixth_may_gain_nothing(ada, toy):
    game = toy.name
    league_of("Family", ada, *crowd([(5, 1), (20, 1), (99, 1)], game=game))
    monday = TODAY - 4 * DAY
    result(ada, 10, game=game, on=monday)
    assert [climb[2:] for climb in climbs(ada, game, monday)] == [(3, 4, 1)]
    for day in range(1, 6):
        result(ada, 10 if day < 5 else 9, game=game, on=monday + day * DAY)
    assert [climb[2:] for climb in climbs(ada, game, monday + 5 * DAY)] == [(2, 4, 0)]


def test_a_place_on_the_podium_is_promised_only_while_it_beats_somebody(ada):
    run = play_daily(ada, solve=1)
    assert "if this place holds" not in words(shown(run))
    result("Bo", 1)
    assert "A medal, if this place holds until the day closes" in words(shown(run))


def test_each_moment_is_given_to_the_run_that_earned_it(ada):
    perfect = shown(play_daily(ada, "die", solve=5))
    assert perfect.context["moment"] == "perfect"
    assert "A medal: Perfect run" in words(perfect)
    moments = [
        shown(play(start_practice(ada, game), **how)).context["moment"]
        for game, how in [
            ("die", {"solve": 5, "detours": 1}),
            *(("tower", {"solve": solve}) for solve in (2, 3, 1)),
        ]
    ]
    assert moments == ["", "", "best", ""]


def test_the_seventh_day_in_a_row_is_a_medal(ada, toy):
    for back in range(1, 7):
        result(ada, 3, game=toy.name, on=TODAY - back * DAY)
    page = shown(play_daily(ada, toy.name, solve=1))
    assert "A medal: 7-day streak" in words(page)
    assert page.context["moment"] == "medal"


def test_a_guest_and_a_practice_run_have_no_division(ada):
    play_daily(ada, solve=1)
    for run in (play_daily(create_guest(), solve=2), play(start_practice(ada, "tower"), solve=1)):
        assert "in your division" not in words(shown(run))


def test_sundays_run_that_ends_on_monday_has_no_points_to_chase(ada, clock):
    clock.move_to(CLOSE - timedelta(minutes=35))
    run, _ = start_daily(ada, "tower")
    clock.shift(timedelta(minutes=10))
    assert "in your division" not in words(shown(play(run, solve=1)))
