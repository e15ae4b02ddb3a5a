from datetime import timedelta

from games.accounts.models import Player
from games.engine.rules import GAMES
from games.runs.models import Run
from tests.support.api import refusal
from tests.support.pages import visiting_as, who
from tests.support.play import account, play


def test_a_newcomer_has_no_records(api):
    nothing = {"best": None, "streak": 0, "rating": None}
    assert api.sign_up("Alice").get("/me").json() == {
        "name": "Alice",
        "guest": False,
        "private": False,
        "open_runs": [],
        "games": dict.fromkeys(GAMES, nothing),
    }


def test_it_lists_open_runs_and_each_games_records(api):
    guest = api.guest()
    play(guest.start("die"), solve=5, detours=1)
    begun = guest.start("tower")
    me = guest.get("/me").json()
    assert me["open_runs"] == [begun["id"]]
    assert me["games"]["tower"] == {"best": None, "streak": 0, "rating": None}
    assert me["games"]["die"] == {"best": 2, "streak": 1, "rating": None}


def test_a_streak_survives_the_morning_but_not_a_missed_day(api, clock):
    alice = api.sign_up("Alice")
    for _ in range(5):
        play(alice.start(), solve=1)
        clock.shift(timedelta(days=1))
    assert alice.get("/me").json()["games"]["tower"]["streak"] == 5
    clock.shift(timedelta(days=1))
    assert alice.get("/me").json()["games"]["tower"]["streak"] == 0


def test_an_unknown_caller_is_refused(api):
    assert refusal(api.get("/me")) == (401, "unknown_caller")
    assert refusal(api.delete("/me")) == (401, "unknown_caller")


def test_deleting_takes_everything_and_ranks_below_move_up(api):
    alice, bob = api.sign_up("Alice"), api.sign_up("Bob")
    play(alice.start(), solve=2)
    play(alice.start("tower", "practice"), solve=1)
    play(bob.start(), solve=1)
    assert alice.delete("/me").status_code == 204
    assert refusal(alice.get("/me")) == (401, "unknown_caller")
    assert bob.get("/leaderboards/tower/all-time/me").json()["rank"] == 1
    assert [run.player.name for run in Run.objects.all()] == ["Bob"]
    assert api.sign_up("Alice").get("/me").json()["games"]["tower"]["best"] is None


def test_deleting_closes_sockets(site):
    guest, socket = site.join()
    guest.delete("/me")
    assert socket.close_code() == 4401


def test_a_cookie_deletes_with_the_csrf_token_only(api):
    client = visiting_as(account("Alice"), enforce_csrf_checks=True)
    assert refusal(client.delete("/api/v1/me")) == (403, "not_allowed")
    client.get("/account")
    headers = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.delete("/api/v1/me", headers=headers).status_code == 204
    assert (who(client), Player.objects.count()) == (None, 0)
