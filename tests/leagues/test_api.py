import csv
import io

import pytest

from games.accounts.models import Player
from games.leaderboards.actions.standings import refresh_standings
from games.leagues import actions as leagues
from games.leagues.actions import join_league
from games.leagues.models import League
from tests.support.api import refusal
from tests.support.leaderboards import ranks, result


@pytest.fixture
def owner(api):
    return api.sign_up("Olive")


@pytest.fixture
def league(owner):
    response = owner.post("/leagues", {"name": "  The   Regulars "})
    assert response.status_code == 201
    return {**response.json(), "route": f"/leagues/{response.json()['id']}"}


@pytest.fixture
def member(api, league):
    member = api.sign_up("Zoë")
    assert member.post(f"/invites/{league['invite']}").status_code == 201
    return member


def test_members_see_the_league_and_only_the_owner_its_invitation(league, member):
    seen = {"id": league["id"], "name": "The Regulars"}
    assert member.get("/leagues").json() == {"results": [seen]}
    seen |= {"owner": "Olive", "members": ["Olive", "Zoë"], "invite": None}
    assert member.get(league["route"]).json() == seen
    assert member.post(f"/invites/{league['invite']}").status_code == 200


@pytest.mark.parametrize("board", ["today", "2026-W52", "2026-12", "all-time", "best"])
def test_every_board_is_narrowed_to_members_and_ranked_among_them(league, member, board):
    for name, score in [("Stranger", 9), ("Olive", 5), ("Other", 4), ("Zoë", 3)]:
        result(name, score)
    route = f"{league['route']}/leaderboards/tower/{board}"
    first = member.get(f"{route}?limit=1")
    second = member.get(first.json()["next"].removeprefix("http://testserver")).json()
    assert "no-store" in first["Cache-Control"]
    assert ranks(first.json()["results"] + second["results"]) == [(1, "Olive"), (2, "Zoë")]
    assert (second["count"], member.get(f"{route}/me").json()["rank"]) == (2, 2)
    assert refusal(member.get(f"{route}?around=Stranger"))[0] == 404


@pytest.mark.parametrize(
    ("method", "route", "for_members"),
    [
        ("GET", "", 200),
        ("GET", "/leaderboards/tower/today", 200),
        ("GET", "/leaderboards/tower/today/me", 200),
        ("GET", "/leaderboards/tower/today/csv", 403),
        ("PUT", "", 403),
        ("DELETE", "", 403),
        ("POST", "/invite", 403),
        ("DELETE", "/members/Olive", 403),
    ],
)
def test_who_may_do_what(api, league, member, method, route, for_members):
    result("Zoë", 3)
    callers = (api, api.sign_up("Stranger"), member)
    statuses = [who.request(method, league["route"] + route).status_code for who in callers]
    assert statuses == [401, 404, for_members]


def test_a_guest_is_asked_to_sign_up(api, league):
    guest = api.guest()
    assert refusal(guest.post("/leagues", {"name": "Mine"})) == (403, "guest")
    assert refusal(guest.post(f"/invites/{league['invite']}")) == (403, "guest")
    assert League.objects.count() == 1


def test_a_removed_member_is_out_and_a_replaced_link_keeps_them_out(owner, league, member):
    assert owner.delete(f"{league['route']}/members/zoë").status_code == 204
    assert refusal(member.get(league["route"]))[0] == 404
    invite = owner.post(f"{league['route']}/invite").json()["invite"]
    assert refusal(member.post(f"/invites/{league['invite']}"))[0] == 404
    assert member.post(f"/invites/{invite}").status_code == 201


@pytest.mark.parametrize("route", ["{route}/members/{name}", "/me"])
def test_the_league_passes_on_as_owners_leave_and_ends_with_the_last(owner, league, member, route):
    assert owner.delete(route.format(route=league["route"], name="Olive")).status_code == 204
    assert member.get(league["route"]).json()["invite"] == league["invite"]
    assert member.delete(route.format(route=league["route"], name="Zoë")).status_code == 204
    assert not League.objects.exists()


def test_a_banned_member_is_not_shown(owner, league, member):
    zoe = result("Zoë", 3)
    Player.objects.filter(pk=zoe.pk).update(is_banned=True)
    refresh_standings(zoe)
    assert owner.get(league["route"]).json()["members"] == ["Olive"]
    assert owner.get(f"{league['route']}/leaderboards/tower/today").json()["count"] == 0


def test_the_owner_renames_and_deletes(owner, league):
    assert (
        owner.request("PUT", league["route"], {"name": "さくら 🌸"}).json()["name"] == "さくら 🌸"
    )
    assert owner.delete(league["route"]).status_code == 204
    assert owner.get("/leagues").json() == {"results": []}


def test_the_csv_has_the_whole_board_and_runs_no_formula(owner, league, member):
    result("Olive", 5, 1200)
    join_league(League.objects.get(), result("=1+1", 7))
    response = owner.get(f"{league['route']}/leaderboards/tower/today/csv")
    assert response["Content-Disposition"] == 'attachment; filename="tower-2026-12-25.csv"'
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["rank", "name", "points", "score", "time_ms"],
        ["1", "'=1+1", "7", "7", "1000"],
        ["2", "Olive", "5", "5", "1200"],
    ]


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 41, "a\0", "a\x07", "\u202eab", 7, None])
def test_a_bad_name_is_refused(owner, name):
    assert refusal(owner.post("/leagues", {"name": name}))[0] == 400


@pytest.mark.parametrize("route", ["/leagues/%00", "/leagues/abc", "/leagues/é"])
def test_an_unknown_league_is_not_found(owner, route):
    assert refusal(owner.get(route))[0] == 404
    assert refusal(owner.post(route.replace("leagues", "invites")))[0] == 404


def test_leagues_and_their_number_are_bounded(api, owner, league, monkeypatch):
    monkeypatch.setattr(leagues, "MAX_MEMBERS", 1)
    monkeypatch.setattr(leagues, "MAX_LEAGUES", 1)
    assert refusal(api.sign_up("Late").post(f"/invites/{league['invite']}")) == (409, "league_full")
    assert refusal(owner.post("/leagues", {"name": "More"})) == (409, "too_many_leagues")
    assert League.objects.count() == 1
