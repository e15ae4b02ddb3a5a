import pytest
from django.test import Client

from games.accounts.models import Player
from tests.support.api import PASSWORD
from tests.support.pages import guest_visit, sign_in, who, words
from tests.support.play import play_daily

pytestmark = pytest.mark.usefixtures("alice")


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post("/sign-up", {"name": name, "password": password, **fields})


def test_signing_up_signs_in_and_goes_on_to_the_next_page(client):
    assert sign_up(client, "さくら", next="/how-to-play").url == "/how-to-play"
    assert who(client) == "さくら"


def test_the_next_page_is_never_on_another_site(client):
    assert sign_in(client, "Alice", next="//elsewhere.example/").url == "/"


@pytest.mark.parametrize(
    ("name", "password", "field", "reason"),
    [
        ("AIice", PASSWORD, "name", "is taken"),
        ("<b>x</b>", PASSWORD, "name", "cannot hold"),
        ("a\0b", PASSWORD, "name", "Null characters"),
        ("Bob", "short", "password", "too short"),
    ],
)
def test_a_refusal_is_shown_by_its_field(client, name, password, field, reason):
    page = sign_up(client, name, password, next="/how-to-play")
    assert reason in page.context["form"].errors[field][0]
    assert 'name="next" value="/how-to-play"' in page.text
    assert "<b>x" not in page.text
    assert who(client) is None


def test_an_address_is_asked_for_only_where_mail_can_be_sent(client, settings):
    assert "E-mail" not in words(client.get("/sign-up"))
    settings.EMAIL_URL = "smtp://localhost"
    sign_up(client, "Bob", email="bob@example.com")
    assert Player.objects.get(name="Bob").email == "bob@example.com"


def test_a_wrong_password_keeps_the_guest_and_their_runs():
    guest, client = guest_visit()
    assert "do not match" in words(sign_in(client, "Alice", "wrong"))
    assert who(client) == guest.name


@pytest.mark.parametrize(("fields", "runs"), [({}, 1), ({"leave_runs": "on"}, 0)])
def test_signing_in_brings_a_guests_runs_unless_someone_else_played_them(alice, fields, runs):
    guest, client = guest_visit()
    play_daily(guest, solve=1)
    assert "adds 1 guest run" in words(client.get("/sign-in"))
    sign_in(client, "alice", **fields)
    assert (who(client), alice.runs.ranked().count()) == ("Alice", runs)


def test_a_link_to_sign_out_only_asks(laptop):
    assert "signed in as Alice" in words(laptop.get("/sign-out"))
    assert who(laptop) == "Alice"
    laptop.post("/sign-out")
    assert who(laptop) is None


def test_not_you_warns_a_guest_of_what_they_lose():
    guest, client = guest_visit()
    play_daily(guest, solve=1)
    assert "as a guest, with 1 run" in words(client.get("/sign-out"))


@pytest.mark.parametrize("path", ["/sign-up", "/sign-in", "/sign-out", "/account/delete"])
def test_a_form_needs_the_csrf_token(path):
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
