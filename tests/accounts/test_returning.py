import html
import re

import pytest

from tests.support.api import PASSWORD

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
