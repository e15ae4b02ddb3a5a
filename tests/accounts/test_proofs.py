"""Confirming that it is you, before a change that a passer-by must not make."""

from datetime import timedelta

from tests.factors.support import ADD, SHOW, Passkey, browser_of
from tests.support.api import PASSWORD
from tests.support.pages import sign_in, words


def test_a_password_is_proof_for_ten_minutes(alice, client, clock):
    sign_in(client, "Alice")
    assert client.get(ADD).status_code == 200
    clock.shift(timedelta(minutes=11))
    page = client.get(ADD).url
    assert page == f"/account/confirm?next={ADD}"
    assert "That is not your password." in words(client.post(page, {"current_password": "no"}))
    assert client.get(ADD).status_code == 302
    assert client.post(page, {"current_password": PASSWORD}).url == ADD
    assert client.get(ADD).status_code == 200


def test_signing_up_is_proof(db, client):
    client.post("/sign-up", {"name": "Alice", "password": PASSWORD})
    assert client.get(ADD).status_code == 200


def test_next_never_leaves_this_host(alice, client):
    sign_in(client, "Alice")
    fields = {"current_password": PASSWORD, "next": "http://localhost:9/"}
    assert client.post("/account/confirm", fields).url == "/account"


def test_an_account_with_no_password_needs_another_proof(alice):
    passkey, browser = Passkey.added_in(browser_of(alice)), browser_of()
    alice.set_unusable_password()
    alice.save()
    browser.force_login(alice)
    assert "First confirm that it is you" in words(browser.get("/account/tokens"))
    browser.post("/account/confirm", {"current_password": alice.password})
    assert "Confirm that it is you" in words(browser.post("/account/tokens", {"label": "Bot"}))
    passkey.use(browser, SHOW)
    assert "Current password" not in words(browser.get("/account/tokens"))
    browser.post("/account/tokens", {"label": "Bot"})
    assert alice.tokens.count() == 1
