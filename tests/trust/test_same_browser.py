import pytest
from django.test import Client

from games.runs.models import Run
from studies.players import solver, stopping
from tests.support.api import PASSWORD
from tests.support.staff import listed
from tests.support.trust import GIVES_UP, STEADY, play_as

MODEST, GOOD = stopping(STEADY, after=8), stopping(solver(6000, 1000), after=15)


@pytest.fixture
def plays(db, clock):
    def plays(browser, player, game="tower"):
        """Then "Not you?", which leaves the browser to the next."""
        browser.post("/sign-out")
        answer = browser.post(f"/games/{game}/start", {"mode": "daily"})
        return play_as(player, Run(pk=answer.url.split("/")[2]), clock)

    return plays


def test_a_second_go_as_a_new_guest_must_be_confirmed(plays, client):
    plays(client, MODEST)
    second = plays(client, GOOD)
    client.post("/sign-up", {"name": "Scout", "password": PASSWORD})
    assert (second.verdict, listed()) == ("held", [])
    assert second.hold.sentences == ["It beat an earlier run on the same set in the same browser."]
    answer = client.get(f"/api/v1/runs/{second.id}").json()
    assert answer["check"]["tries_left"] == 2
    assert "browser" not in answer["verdict_reason"]


def test_giving_up_is_scouting_too(plays, client):
    careful = solver(120_000, 3000, mistakes=1)
    plays(client, GIVES_UP, "die")
    assert "same browser" in plays(client, careful, "die").hold.sentences[-1]


@pytest.mark.parametrize(("first", "second"), [(GIVES_UP, MODEST), (stopping(STEADY, 18), GOOD)])
def test_a_family_shares_a_browser_in_peace(plays, client, first, second):
    plays(client, first)
    assert plays(client, second).verdict == ""


def test_a_shared_address_is_no_evidence(plays, client):
    plays(client, MODEST)
    assert plays(Client(), GOOD).verdict == ""


def test_the_api_knows_the_browser_of_a_session_but_not_of_a_token(plays, client, api):
    first = plays(client, MODEST)
    body = {"game": "die", "mode": "daily"}
    by_cookie = client.post("/api/v1/runs", body, "application/json").json()
    assert Run.objects.get(pk=by_cookie["id"]).browser == first.browser
    by_token = api.guest().post("/runs", body)
    assert (Run.objects.get(pk=by_token.json()["id"]).browser, by_token.cookies) == (None, {})


def test_the_cookie_is_set_by_a_daily_alone_and_a_broken_one_is_replaced(plays, client):
    client.get("/"), client.post("/games/tower/start", {"mode": "practice"})
    assert "browser" not in client.cookies
    client.cookies["browser"] = "' OR 1"
    assert plays(client, GIVES_UP).browser.hex == client.cookies["browser"].value
    assert client.cookies["browser"]["httponly"]


def test_the_host_can_turn_it_off(plays, client, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = False
    plays(client, MODEST)
    assert (plays(client, GOOD).verdict, "browser" in client.cookies) == ("", False)
