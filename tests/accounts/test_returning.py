import html
import re

import pytest

from games.accounts.actions.passwords import set_email
from tests.support.api import PASSWORD
from tests.support.jobs import run_jobs

WANTED = "/leaderboards/tower/all-time?limit=5&q=Zo%C3%AB"


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{re.escape(text)}</a>', page.text)[1])


@pytest.mark.parametrize("path", ["/", WANTED, "/no/such/page"])
def test_the_headers_sign_in_returns_to_its_page(alice, client, path):
    form = link(client.get(path), "Sign in")
    assert client.post(form, {"name": "Alice", "password": PASSWORD}).url == path


def test_the_answer_to_a_form_returns_to_the_page_that_the_form_was_on(alice, client):
    page = client.post("/report/player/Nobody", headers={"Referer": "http://testserver/races?a=1"})
    assert link(page, "Sign in") == "/sign-in?next=/races%3Fa%3D1"


@pytest.mark.parametrize("elsewhere", ["https://other.example/", "//other.example", "http://["])
def test_another_site_is_never_passed_on(alice, client, elsewhere):
    assert link(client.get("/sign-up", {"next": elsewhere}), "Sign in") == "/sign-in"
    page = client.post("/report/player/Nobody", headers={"Referer": elsewhere})
    assert link(page, "Sign in") == "/sign-in"


def test_a_forgotten_password_still_ends_on_the_wanted_page(alice, client, mail_server):
    set_email(alice, "alice@example.com")
    sign_in_page = client.get(link(client.get(WANTED), "Sign in"))
    client.post(link(sign_in_page, "Forgot your password?"), {"email": alice.email})
    run_jobs()
    form = client.get(re.search(r"http://testserver(\S+)", mail_server[0].body)[1]).url
    sign_in_form = client.post(form, {"password": "another horse battery"}).url
    signed_in = client.post(sign_in_form, {"name": "Alice", "password": "another horse battery"})
    assert signed_in.url == WANTED
