from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.accounts.signals import eligibility_changed
from games.dailies.models import Event
from games.errors import BadInputError, ConflictError
from games.events.actions.making import delete_event
from games.events.actions.playing import start_event
from games.leaderboards.actions.standings import refresh_day
from games.leagues.actions import create_league, join_league, leave_league
from games.moderation.actions.decisions import ban, remove_run
from games.series import ranking
from games.series.actions import change_series, create_series, settled_standings
from games.series.models import Series
from tests.support.api import Api, refusal
from tests.support.downloads import download_of
from tests.support.events import HOURS, make_event, play_event
from tests.support.forms import form_on, new_browser
from tests.support.pages import visiting_as, words
from tests.support.play import account, play


@pytest.fixture
def people(db, clock):
    return [account(name) for name in ("Ada", "Bob", "Cat")]


@pytest.fixture
def league(people):
    league = create_league(people[0], "Club")
    for member in people[1:]:
        join_league(league, member)
    return league


def rounds(maker, league, count=3):
    return [make_event(maker, league, title=f"Round {number + 1}") for number in range(count)]


def table(series):
    rows = settled_standings(series).page_after().rows
    return [(row.rank, row.name, row.points) for row in rows]


@pytest.mark.parametrize("of_league", [True, False])
def test_the_best_so_many_count_and_a_tie_shares_a_rank(people, league, of_league):
    ada, bob, cat = people
    league = league if of_league else None
    events = rounds(ada, league)
    for player, solved in ((ada, (0, 0, 3)), (bob, (1, 3, 2)), (cat, (3, 2, 0))):
        for event, solve in zip(events, solved, strict=True):
            if solve:
                play_event(player, event, solve=solve)
    series = create_series(ada, league, title="Cup", events=events, counted=2)
    assert table(series) == [(1, "Bob", 14), (1, "Cat", 14), (3, "Ada", 9)]
    first = visiting_as(cat).get(f"/api/v1/series/{series.pk}/leaderboard").json()["results"][0]
    assert [(part["points"], part["counts"]) for part in first["events"]] == [
        (2, False),
        (9, True),
        (5, True),
    ]
    page = words(visiting_as(cat).get(f"/series/{series.pk}"))
    assert "You are #1, with 14 points" in page
    assert page.count("2 does not count") == 1
    assert table(change_series(series, title="Cup", events=events))[0] == (1, "Bob", 16)


def test_less_time_breaks_a_tie(people):
    ada, bob, _ = people
    events = rounds(ada, None, 1)
    play_event(ada, events[0], solve=2, move_ms=900)
    play_event(bob, events[0], solve=2, move_ms=800)
    series = create_series(ada, None, title="Cup", events=events)
    assert table(series) == [(1, "Bob", 5), (2, "Ada", 5)]


@pytest.mark.parametrize("of_league", [True, False])
def test_it_follows_verdicts_voiding_and_bans(people, league, of_league):
    ada, bob, cat = people
    league = league if of_league else None
    events = rounds(ada, league)
    runs = [play_event(bob, event, solve=solve) for solve, event in enumerate(events, 1)]
    series = create_series(ada, league, title="Cup", events=events, counted=1)
    assert table(series) == [(1, "Bob", 9)]
    remove_run(cat, runs[2], "A solver.")
    assert table(series) == [(1, "Bob", 5)]
    Event.objects.filter(pk=events[1].pk).update(is_void=True)
    refresh_day(events[1])
    assert table(series) == [(1, "Bob", 2)]
    ban(cat, bob, "A solver.")
    assert table(series) == []


def test_a_private_player_is_in_a_leagues_series_alone_and_only_while_a_member(people, league):
    ada, bob, _ = people
    league.memberships.filter(player=bob).update(listed_name="Robert Zhu")
    own, sites = (
        create_series(ada, where, title="Cup", events=rounds(ada, where, 1))
        for where in (league, None)
    )
    for series in (own, sites):
        play_event(bob, series.events.get(), solve=1)
    assert table(sites) == [(1, "Bob", 2)]
    bob.is_private = True
    bob.save()
    eligibility_changed.send(None, player=bob)
    assert (table(own), table(sites)) == ([(1, "Bob", 2)], [])
    assert "Robert Zhu" in words(visiting_as(ada).get(f"/series/{own.pk}?around=zh"))
    assert "Bob" not in words(Client().get(f"/series/{sites.pk}?around=b"))
    leave_league(league, bob)
    assert table(own) == []


def test_a_run_left_open_counts_once_its_event_has_closed(people, clock):
    ada, bob, _ = people
    series = create_series(ada, None, title="Cup", events=rounds(ada, None, 1))
    play(start_event(bob, series.events.get())[0], solve=1, resign=False)
    assert table(series) == []
    clock.shift(HOURS + timedelta(minutes=1))
    assert table(series) == [(1, "Bob", 2)]


def test_a_crowd_is_summed_once_in_a_while_but_a_ban_shows_at_once(people, clock, monkeypatch):
    monkeypatch.setattr(ranking, "CROWD", 0)
    monkeypatch.setattr(ranking, "LAG_SECONDS", 600)
    ada, bob, cat = people
    series = create_series(ada, None, title="Cup", events=rounds(ada, None, 1))
    for solve, player in enumerate(people, 1):
        play_event(player, series.events.get(), solve=solve)
        table(series)
    assert table(series) == [(1, "Bob", 5), (2, "Ada", 2)]
    ban(cat, bob, "A solver.")
    assert "Bob" not in words(Client().get(f"/series/{series.pk}"))
    clock.shift(ranking.LAG_SECONDS + 1)
    assert table(series) == [(1, "Cat", 9), (2, "Ada", 2)]
    with CaptureQueriesContext(connection) as queries:
        table(series)
    assert not any("SUM(" in query["sql"] for query in queries)


def test_the_standings_are_paged_like_any_leaderboard(people):
    series = create_series(people[0], None, title="Cup", events=rounds(people[0], None, 1))
    for player, solve in zip(people, (3, 1, 1), strict=True):
        play_event(player, series.events.get(), solve=solve)
    route = f"/api/v1/series/{series.pk}/leaderboard"
    first = Client().get(f"{route}?limit=2").json()
    last = Client().get(first["next"]).json()
    assert [(row["rank"], row["name"]) for row in last["results"]] == [(2, "Cat")]
    assert Client().get(last["previous"]).json() == first
    assert Client().get(f"{route}?limit=1&around=cat").json()["results"] == last["results"]
    assert visiting_as(people[2]).get(f"{route}/me").json() == last["results"][0]


def test_what_a_series_cannot_be(people, league, monkeypatch):
    ada = people[0]
    tower, die = make_event(ada, league), make_event(ada, league, "die")
    for plan, cause in (
        ({"events": [tower, die]}, "one game"),
        ({"events": [tower, make_event(ada)]}, "not this league’s"),
        ({"events": []}, "1 to 50 events"),
        ({"title": "\u202eCup"}, "control characters"),
        ({"counted": 0}, "From 1 to 50"),
    ):
        with pytest.raises(BadInputError, match=cause):
            create_series(ada, league, **{"title": "Cup", "events": [tower], **plan})
    with pytest.raises(BadInputError, match="not the site’s"):
        create_series(ada, None, title="Cup", events=[tower])
    monkeypatch.setattr("games.series.actions.MOST_IN_A_LEAGUE", 1)
    create_series(ada, league, title="Cup", events=[tower])
    with pytest.raises(ConflictError, match="at most"):
        create_series(ada, league, title="Plate", events=[tower])


def test_the_api_lets_owners_write_members_read_and_outsiders_find_nothing(people, league):
    owner, member = Api().sign_in("Ada"), Api().sign_in("Bob")
    plan = {"title": " Cup ", "events": [event.pk for event in rounds(people[0], league, 2)]}
    assert refusal(member.post(f"/leagues/{league.pk}/series", plan)) == (403, "not_allowed")
    made = owner.post(f"/leagues/{league.pk}/series", plan)
    assert (made.status_code, made.json()["title"], made.json()["counted"]) == (201, "Cup", None)
    route = f"/series/{made.json()['id']}"
    assert member.get(f"/leagues/{league.pk}/series").json()["results"] == [made.json()]
    for outsider in (Api(), Api().sign_up("Dan")):
        assert {outsider.get(route + end).status_code for end in ("", "/leaderboard")} == {404}
    assert Client().get(route).url == f"/sign-in?next={route}"
    assert [each.delete(route).status_code for each in (Api(), member)] == [401, 403]
    assert refusal(owner.request("PUT", route, {**plan, "events": ["x"]})) == (400, "bad_events")
    assert owner.request("PUT", route, {**plan, "counted": 1}).json()["counted"] == 1
    assert [each["title"] for each in download_of(people[0])["series_made"]] == ["Cup"]
    assert owner.delete(route).status_code == 204
    assert league.events.count() == 2


def test_an_owner_makes_changes_and_deletes_one_on_the_pages(people, league):
    browser, event = new_browser(people[0]), make_event(people[0], league)
    form = form_on(browser.get(f"/leagues/{league.pk}/series/new"), "Make").filled(title="Cup")
    refused = form.send(browser)
    assert "Tick at least one event" in words(refused)
    form = form_on(refused, "Make").filled(events=event.pk)
    address = form.send(browser).url
    assert (form.send(browser).url, Series.objects.get().title) == (address, "Cup")
    first, second = (form_on(browser.get(f"{address}/edit"), "Save") for _ in range(2))
    first.filled(title="Plate").send(browser)
    stale = second.filled(title="Bowl").send(browser)
    assert "is now “Plate”" in words(stale)
    form_on(stale, "Save").send(browser)
    assert Series.objects.get().title == "Bowl"
    delete_event(event)
    assert "Its events have been deleted" in words(browser.get(address))
    first, second = (form_on(browser.get(f"{address}/delete"), "Delete") for _ in range(2))
    assert first.send(browser).url == f"/leagues/{league.pk}/events"
    assert second.send(browser).url == "/leagues"
    assert not Series.objects.exists()
