from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from tests.support.api import PASSWORD, refusal
from tests.support.pages import visiting_as, who
from tests.support.play import play


def sign_up(api, name, password=PASSWORD):
    return api.post("/players", {"name": name, "password": password})


@pytest.mark.parametrize("name", ["Alice", "Zoë", "さくら"])
def test_an_account_gets_a_token_that_works(api, name):
    response = sign_up(api, name)
    assert response.status_code == 201
    assert response.json()["player"] == {"name": name, "guest": False}
    api.token = response.json()["token"]
    assert api.get("/me").json()["name"] == name


def test_there_is_one_alice(api):
    api.sign_up("Alice")
    for name in ("Alice", "alice", "AIice"):
        assert refusal(sign_up(api, name)) == (409, "name_taken")
    for name in ("Аlice", "alice\u200b", "admin", "<b>x</b>", "=1+1"):
        assert refusal(sign_up(api, name)) == (400, "bad_name")
    assert Player.objects.count() == 1


def test_of_many_who_want_one_name_at_once_one_gets_it(site):
    with ThreadPoolExecutor(6) as pool:
        responses = pool.map(lambda name: sign_up(site.api, name), ["Alice", "alice"] * 3)
    assert sorted(response.status_code for response in responses) == [201, *[409] * 5]


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused(api, password):
    assert refusal(sign_up(api, "Alice", password)) == (400, "bad_password")


@pytest.mark.parametrize("value", [None, 12345678, [], "", "a\0b", "x" * 1001])
def test_a_field_of_the_wrong_kind_is_refused(api, value):
    assert refusal(sign_up(api, value)) == (400, "bad_input")
    assert refusal(sign_up(api, "Alice", value)) == (400, "bad_input")


def test_a_guests_daily_is_kept_and_ranks_after_sign_up(api):
    guest = api.guest()
    run = play(guest.start(), solve=2)
    assert api.get("/leaderboards/tower/today").json()["count"] == 0
    alice = guest.sign_up("Alice")
    row = alice.get("/leaderboards/tower/today/me").json()
    assert (row["rank"], row["name"], row["run"]) == (1, "Alice", run.id)
    assert refusal(guest.get("/me")) == (401, "unknown_caller")


def test_signing_up_never_changes_a_closed_leaderboard(api, clock):
    guest = api.guest()
    run = play(guest.start(), solve=2)
    clock.shift(timedelta(days=1))
    alice = guest.sign_up("Alice")
    assert alice.get("/leaderboards/tower/2026-12-25/me").status_code == 404
    assert alice.get(f"/runs/{run.id}").status_code == 200
    assert alice.get("/me").json()["games"]["tower"] == {"best": 4, "streak": 1, "rating": None}


def test_a_refused_sign_up_leaves_the_guest_as_they_were(api):
    api.sign_up("Alice")
    guest = api.guest()
    assert sign_up(guest, "alice").status_code == 409
    assert guest.get("/me").json()["guest"] is True


def test_called_as_an_account_it_makes_another(api):
    alice = api.sign_up("Alice")
    alice.sign_up("Bob")
    assert alice.get("/me").json()["name"] == "Alice"


def test_a_guests_cookie_needs_the_csrf_token_and_becomes_the_accounts(api):
    client = visiting_as(create_guest(), enforce_csrf_checks=True)
    call = ("/api/v1/players", {"name": "Alice", "password": PASSWORD}, "application/json")
    assert refusal(client.post(*call)) == (403, "not_allowed")
    client.get("/sign-up")
    guest_cookie = client.cookies["sessionid"].value
    response = client.post(*call, headers={"X-CSRFToken": client.cookies["csrftoken"].value})
    assert (response.status_code, who(client)) == (201, "Alice")
    client.cookies["sessionid"] = guest_cookie
    assert who(client) is None
