"""What allauth's sign-ins and its demands for a proof do on this site."""

from datetime import timedelta

import pytest
from allauth.account.decorators import reauthentication_required
from allauth.account.utils import perform_login
from django.http import HttpResponse, JsonResponse
from django.urls import include, path

from games.accounts.models import Player
from games.accounts.proofs import FACTOR, proofs, record_proof
from tests.support.api import PASSWORD
from tests.support.pages import guest_visit, sign_in, visiting_as, who, words
from tests.support.play import play_daily

pytestmark = pytest.mark.urls(__name__)


def enter_as_a_passkey_does(request):
    player = Player.objects.get(name="Alice")
    record_proof(request, player, FACTOR)
    return perform_login(request, player)


urlpatterns = [
    path("enter", enter_as_a_passkey_does),
    path("guarded", reauthentication_required(lambda request: HttpResponse("In."))),
    path("proofs", lambda request: JsonResponse({"by": [p["method"] for p in proofs(request)]})),
    path("", include("config.urls")),
]


@pytest.mark.parametrize(("fields", "runs"), [({}, 1), ({"leave_runs": "on"}, 0)])
def test_a_sign_in_takes_the_guest_along_and_ends_their_cookie(alice, client, fields, runs):
    guest, browser = guest_visit()
    play_daily(guest)
    client.cookies["sessionid"] = browser.cookies["sessionid"].value
    assert browser.post("/enter", {"next": "/races", **fields}).url == "/races"
    assert (who(browser), who(client), alice.runs.count()) == ("Alice", None, runs)
    assert browser.get("/proofs").json() == {"by": ["mfa"]}


def test_a_banned_player_is_refused_and_the_guest_stays(alice):
    Player.objects.update(is_banned=True)
    guest, browser = guest_visit()
    answer = browser.post("/enter")
    assert (answer.status_code, who(browser)) == (403, guest.name)
    assert "This account is banned." in words(answer)


def test_next_never_leaves_this_host(alice, client):
    assert client.post("/enter", {"next": "http://localhost:9/"}).url == "/"


def test_a_password_is_proof_for_ten_minutes(alice, client, clock):
    sign_in(client, "Alice")
    assert client.get("/guarded").status_code == 200
    clock.shift(timedelta(minutes=11))
    page = client.get("/guarded").url
    assert page == "/account/confirm?next=%2Fguarded"
    assert "That is not your password." in words(client.post(page, {"current_password": "no"}))
    assert client.get("/guarded").status_code == 302
    assert client.post(page, {"current_password": PASSWORD}).url == "/guarded"
    assert client.get("/guarded").status_code == 200


def test_an_account_with_no_password_needs_another_proof(alice):
    alice.set_unusable_password()
    alice.save()
    browser = visiting_as(alice)
    assert "First confirm that it is you" in words(browser.get("/account/tokens"))
    browser.post("/account/confirm", {"current_password": alice.password})
    assert "Confirm that it is you" in words(browser.post("/account/tokens", {"label": "Bot"}))
    browser.post("/enter")
    assert "Current password" not in words(browser.get("/account/tokens"))
    browser.post("/account/tokens", {"label": "Bot"})
    assert alice.tokens.count() == 1
