from datetime import timedelta

from games.accounts.models import Player
from tests.support.api import PASSWORD, refusal
from tests.support.pages import guest_visit, who
from tests.support.play import play


def sign_in(api, name, password=PASSWORD):
    return api.post("/sessions", {"name": name, "password": password})


def ranked_run(api, board="today"):
    return api.get(f"/leaderboards/tower/{board}/me").json().get("run")


def test_each_sign_in_gives_a_token_of_its_own(api):
    first = api.sign_up("Alice")
    response = sign_in(api, "ALICE")
    assert response.status_code == 201
    assert response.json()["player"] == {"name": "Alice", "guest": False}
    assert response.json()["token"] != first.token
    assert first.get("/me").status_code == 200


def test_a_wrong_name_or_password_is_refused(api):
    api.sign_up("Alice")
    guest_name = api.guest().get("/me").json()["name"]
    for attempt in [("Alice", "wrong"), ("Bob", PASSWORD), (guest_name, "!"), ("<>", PASSWORD)]:
        assert refusal(sign_in(api, *attempt)) == (401, "bad_credentials")


def test_a_banned_account_is_told_so(api):
    api.sign_up("Alice")
    Player.objects.update(is_banned=True)
    assert refusal(sign_in(api, "Alice")) == (403, "banned")


def test_a_guests_daily_counts_if_the_account_has_begun_none(api):
    api.sign_up("Alice")
    guest = api.guest()
    run = play(guest.start(), solve=1)
    assert ranked_run(guest.sign_in("Alice")) == run.id
    assert refusal(guest.get("/me")) == (401, "unknown_caller")
    assert Player.objects.count() == 1


def test_the_accounts_own_result_stands_and_the_guests_run_is_kept(api):
    own = play(api.sign_up("Alice").start(), solve=1)
    guest = api.guest()
    better = play(guest.start(), solve=3)
    alice = guest.sign_in("Alice")
    assert ranked_run(alice) == alice.start()["id"] == own.id
    assert alice.get(f"/runs/{better.id}").json()["score"] == better.score
    assert alice.get("/me").json()["games"]["tower"]["best"] == own.score


def test_a_daily_that_the_account_has_only_begun_stands_too(api):
    begun = api.sign_up("Alice").start()
    guest = api.guest()
    play(guest.start(), solve=3)
    alice = guest.sign_in("Alice")
    assert (ranked_run(alice), alice.start()["id"]) == (None, begun["id"])


def test_a_merge_never_changes_a_closed_leaderboard(api, clock):
    api.sign_up("Alice")
    guest = api.guest()
    play(guest.start(), solve=1)
    clock.shift(timedelta(days=1))
    assert ranked_run(guest.sign_in("Alice"), "2026-12-25") is None


def test_an_open_run_goes_on_under_the_account(site):
    site.api.sign_up("Alice")
    guest, socket = site.join()
    socket.solve_next()
    alice = guest.sign_in("Alice")
    assert socket.close_code() == 4401
    assert site.connect(alice, socket.run).solve_next()["score"] == 4


def test_called_as_an_account_it_merges_nothing(api):
    api.sign_up("Alice")
    bob = api.sign_up("Bob")
    run = bob.start()
    assert bob.sign_in("Alice").get(f"/runs/{run['id']}").status_code == 404


def test_a_guests_cookie_becomes_the_accounts(api):
    api.sign_up("Alice")
    _, client = guest_visit()
    client.post("/api/v1/sessions", {"name": "Alice", "password": PASSWORD}, "application/json")
    assert who(client) == "Alice"
