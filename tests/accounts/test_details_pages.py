import json

import pytest
from django.test import Client

from games.accounts.models import REST, Player
from tests.support.api import PASSWORD
from tests.support.pages import guest_visit, sign_in, visiting_as, who, words
from tests.support.play import account, play_daily

NEW_PASSWORD = "a different horse"


@pytest.mark.parametrize("page", ["name", "password", "email", "tokens"])
def test_settings_are_for_accounts(db, page):
    for client in (Client(), guest_visit()[1]):
        assert client.get(f"/account/{page}").url == f"/sign-in?next=/account/{page}"


def test_a_guest_can_download_and_delete_their_data(db, clock):
    guest, client = guest_visit()
    run = play_daily(guest, solve=1)
    assert "Playing as a guest" in words(client.get("/account"))
    download = client.get("/account/data")
    assert download["Content-Disposition"] == 'attachment; filename="fewest-2026-12-25.json"'
    assert json.loads(download.getvalue())["runs"][0]["id"] == run.id
    client.post("/account/delete")
    assert not Player.objects.exists()


def test_a_new_name_shows_everywhere_and_frees_the_old_after_its_rest(api, alice, laptop, clock):
    play_daily(alice, solve=1)
    laptop.post("/account/name", {"name": "Zoë"})
    assert api.get("/leaderboards/tower/today").json()["results"][0]["name"] == "Zoë"
    assert api.sign_in("zoë").get("/me").json()["name"] == who(laptop) == "Zoë"
    clock.shift(REST)
    assert account("Alice") != alice


def test_a_name_may_change_its_case_but_not_become_anothers(laptop):
    account("Bob")
    page = laptop.post("/account/name", {"name": "B0B"})
    assert "is taken" in words(page)
    assert "You are Alice" in words(page)
    laptop.post("/account/name", {"name": "ALICE"})
    assert who(laptop) == "ALICE"


def test_a_new_password_ends_every_other_session_token_and_socket(site):
    bot = site.api.sign_up("Alice")
    socket = site.connect(bot, bot.start())
    laptop, phone = (visiting_as(Player.objects.get()) for _ in range(2))
    laptop.post("/account/password", {"current_password": PASSWORD, "password": NEW_PASSWORD})
    assert (who(laptop), who(phone), bot.get("/me").status_code) == ("Alice", None, 401)
    assert socket.close_code() == 4401
    assert "do not match" in words(sign_in(phone, "Alice"))
    assert sign_in(phone, "Alice", NEW_PASSWORD).status_code == 302


def test_a_weak_new_password_changes_nothing(laptop, client):
    page = laptop.post("/account/password", {"current_password": PASSWORD, "password": "short"})
    assert "too short" in words(page)
    assert sign_in(client, "Alice").status_code == 302


@pytest.mark.parametrize("page", ["password", "email", "delete"])
def test_a_device_left_signed_in_is_not_enough_to_take_the_account(laptop, page):
    before = list(Player.objects.values())
    fields = {"current_password": "wrong", "password": NEW_PASSWORD, "email": "x@example.com"}
    assert "That is not your password" in words(laptop.post(f"/account/{page}", fields))
    assert list(Player.objects.values()) == before


def test_an_address_can_be_set_and_removed(laptop):
    for email in ("alice@example.com", ""):
        laptop.post("/account/email", {"current_password": PASSWORD, "email": email})
        assert Player.objects.get().email == email


def test_deleting_an_account_signs_out_and_says_so(alice, laptop):
    play_daily(alice, solve=1)
    page = laptop.post("/account/delete", {"current_password": PASSWORD}, follow=True)
    assert "is deleted" in words(page)
    assert (who(laptop), Player.objects.count()) == (None, 0)
