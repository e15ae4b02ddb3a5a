"""A private account ranks in its leagues, and strangers cannot tell that it exists."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.privacy import set_private
from games.accounts.models import Player
from games.accounts.queries.export import export_json
from games.divisions.actions.turning import settled_table
from games.engine.rules import GAMES
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.models import BoardVersion
from games.leagues.actions import create_league, join_league
from games.leagues.queries import climbs
from games.medals.queries import Kind, medals_of
from games.rosters.actions.pupils import add_pupils
from tests.support.api import PASSWORD, Api, refusal
from tests.support.divisions import AFTER_THE_TURN, field, mates, tiers
from tests.support.events import make_event, play_event
from tests.support.leaderboards import TODAY, ranks, result
from tests.support.pages import figure, guest_visit, visiting_as, words
from tests.support.play import account, play_daily

BOARDS = ("today", "2026-W52", "2026-12", "form", "all-time", "best")


@pytest.fixture
def league(db, clock):
    """Ann and the private Hermit are in it. Zed, who lies between them, is not."""
    ann, hermit = result("Ann", 10), result("Hermit", 30)
    result("Zed", 20)
    league = create_league(ann, "Class")
    join_league(league, hermit)
    set_private(hermit, True)
    return league


def named(name):
    return Player.objects.get(name=name)


def listed(board, league=None):
    return ranks(settled_leaderboard("tower", board, league).page_after().rows)


def test_they_rank_in_their_league_alone_until_they_come_back(league):
    hermit = named("Hermit")
    for board in BOARDS:
        public = settled_leaderboard("tower", board)
        assert (listed(board), public.count()) == ([(1, "Zed"), (2, "Ann")], 2)
        assert listed(board, league) == [(1, "Hermit"), (2, "Ann")]
        assert public.placing_of(hermit) == (1, 3)
    assert settled_leaderboard("tower", "today").histogram() == {10: 1, 20: 1}

    set_private(hermit, False)
    for board in BOARDS:
        assert listed(board) == [(1, "Hermit"), (2, "Zed"), (3, "Ann")]
        assert listed(board, league) == [(1, "Hermit"), (2, "Ann")]


def test_their_league_follows_their_later_runs_and_the_passing_days(league, clock):
    ann, hermit = named("Ann"), named("Hermit")
    clock.shift(timedelta(days=1))
    saturday = TODAY + timedelta(days=1)
    result(ann, 25, on=saturday)
    assert [climb[2:] for climb in climbs(ann, "tower", saturday)] == [(1, 2, 1)]
    result(hermit, 6, on=saturday)
    assert [climb[2:] for climb in climbs(hermit, "tower", saturday)] == [(1, 2, 1)]
    assert listed("form", league) == [(1, "Hermit"), (2, "Ann")]

    clock.shift(timedelta(days=27))
    assert listed("form", league) == [(1, "Ann"), (2, "Hermit")]
    assert listed("form") == [(1, "Ann")]


def test_they_are_told_the_place_that_they_would_have(league):
    client = visiting_as(named("Hermit"))
    page = client.get("/leaderboards/tower/today")
    assert "You are private, so not listed. You would be #1" in words(page)
    assert "Jump to me" not in words(page)
    assert client.get("/api/v1/leaderboards/tower/today/me").json()["rank"] == 1
    assert "You are #1" in words(client.get(f"/leagues/{league.pk}/leaderboards/tower/today"))


def test_their_profile_is_for_them_and_whoever_shares_a_league_with_them_now(league):
    for viewer in ("Hermit", "Ann"):
        page = visiting_as(named(viewer)).get("/players/Hermit")
        parts = ("rank", "all-time", "best", "streak")
        assert [figure(page, part) for part in parts] == ["1", "1", "30", "1"]
        assert "1 / 3" in words(page)
    league.memberships.filter(player__name="Ann").delete()
    assert visiting_as(named("Ann")).get("/players/Hermit").status_code == 404


def test_the_only_player_of_a_day_would_be_first_of_one(db, clock):
    hermit = result("Hermit", 30)
    set_private(hermit, True)
    assert "1 / 1" in words(visiting_as(hermit).get("/players/Hermit"))


def test_a_roster_name_shows_and_is_found_on_the_leagues_page_alone(league):
    league.memberships.filter(player__name="Hermit").update(listed_name="Zoë <b>Quill")
    client, address = visiting_as(named("Ann")), f"/leagues/{league.pk}/leaderboards/tower/today"
    assert "Zoë &lt;b&gt;Quill" in client.get(address).text
    for typed in ("zoë", "<B>QUI", "herm"):
        rows = client.get(address, {"around": typed}).context["page"].rows
        assert ranks(rows) == [(1, "Hermit")]
    in_api = client.get(f"/api/v1/leagues/{league.pk}/leaderboards/tower/today")
    assert "Quill" not in in_api.text
    set_private(named("Hermit"), False)
    assert "Quill" not in client.get("/leaderboards/tower/today").text


def test_a_place_earns_them_no_medal_and_passes_to_the_next(league, clock):
    hermit = result(named("Hermit"), 0, game="die")
    clock.shift(timedelta(days=1))
    assert medals_of(hermit, GAMES["tower"]) == []
    assert [medal.kind for medal in medals_of(hermit, GAMES["die"])] == [Kind.PERFECT]
    assert [medal.kind for medal in medals_of(named("Zed"), GAMES["tower"])] == [Kind.GOLD]


def test_going_private_in_midweek_empties_their_seat_until_they_come_back(db, clock):
    first, second, _ = field(3)
    assert mates(second) == ["p0", "p1", "p2"]
    set_private(first, True)
    assert mates(second) == ["p1", "p2"]
    assert settled_table(first, "tower") is None
    assert "a private account has none" in words(visiting_as(first).get("/divisions/tower"))
    set_private(first, False)
    assert mates(second) == mates(first) == ["p0", "p1", "p2"]


def test_one_who_began_the_week_private_is_seated_on_going_public(db, clock):
    hermit = account("Hermit")
    set_private(hermit, True)
    result(hermit, 5)
    assert not hermit.division_seats.exists()
    set_private(hermit, False)
    assert mates(hermit) == ["Hermit"]


def test_the_turn_leaves_out_who_was_private_when_the_week_ended(db, clock):
    players = field(11)
    set_private(players[0], True)
    clock.move_to(AFTER_THE_TURN)
    set_private(players[1], True)
    assert tiers(players[:4]) == [1, 2, 2, 1]
    assert Client().get("/players/p2/weeks/2026-W52").status_code == 200
    assert Client().get("/players/p1/weeks/2026-W52").status_code == 404


@pytest.mark.parametrize("by", ["page", "api"])
def test_a_guest_who_signs_up_private_never_reaches_a_public_leaderboard(db, clock, by):
    guest, client = guest_visit()
    play_daily(guest, solve=2)
    fields = {"name": "Hermit", "password": PASSWORD, "private": True}
    if by == "page":
        assert client.post("/sign-up", fields).status_code == 302
    else:
        assert Api(token=issue_token(guest)).post("/players", fields).status_code == 201
    assert not BoardVersion.objects.exclude(board__endswith="/p").exists()
    assert settled_leaderboard("tower", "today").placing_of(named("Hermit")) == (1, 1)


def test_the_page_switches_both_ways_and_an_old_form_does_not_switch_back(db, clock):
    client = visiting_as(account("Ann"))
    for is_private, heading in ((True, "public"), (False, "private")):
        page = client.get("/account/privacy")
        assert f"Your account is {heading}" in words(page)
        for _ in range(2):
            client.post("/account/privacy", {"private": page.context["form"]["private"].value()})
            assert named("Ann").is_private is is_private


def test_the_api_switches_an_account_and_refuses_the_rest(api):
    ann = api.sign_up("Ann")
    assert ann.get("/me").json()["private"] is False
    assert ann.request("PATCH", "/me", {"private": True}).json()["private"] is True
    for body in ({}, {"private": "perhaps"}, {"private": None}):
        assert refusal(ann.request("PATCH", "/me", body))[0] == 400
    assert ann.get("/me").json()["private"] is True
    assert refusal(api.guest().request("PATCH", "/me", {"private": True}))[0] == 403


def test_an_account_from_a_roster_stays_private_and_undeleted_until_it_has_a_password(league):
    [pupil] = add_pupils(league, named("Ann"), ["Zoë Quill"], key="printing key")
    client, api = visiting_as(pupil), Api(token=issue_token(pupil))
    assert client.post("/account/privacy").url == reverse("take-over")
    assert refusal(api.request("PATCH", "/me", {"private": False})) == (403, "card_account")
    assert refusal(api.delete("/me")) == (403, "card_account")
    pupil.set_password(PASSWORD)
    pupil.save()
    assert api.request("PATCH", "/me", {"private": False}).json()["private"] is False


def test_their_download_names_the_leaderboards_as_the_site_does(league):
    data = json.loads(b"".join(export_json(named("Hermit"))))
    assert data["private"] is True
    assert {"tower/best", "tower/2026-12-25"} <= {row["board"] for row in data["leaderboards"]}


def test_an_event_leaves_no_trace_on_a_profile(db, clock):
    ann = result("Ann", 10)
    before = words(Client().get("/players/Ann"))
    play_event(ann, make_event(ann), solve=3)
    clock.shift(timedelta(hours=3))
    assert words(Client().get("/players/Ann")) == before
