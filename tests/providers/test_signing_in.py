from datetime import timedelta

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.test import Client

from games.accounts.models import Player
from games.accounts.proofs import has_recent_proof
from games.accounts.queries.inboxes import has_verified_address
from games.site.actions.invitations import invite
from games.site.actions.settings import set_sign_up
from games.site.models import Invitation, SignUp
from stack.process import free_port
from tests.accounts.support import verify
from tests.providers.support import ADA, address_of, at_provider, configure, join, trip
from tests.support.api import Api
from tests.support.forms import form_on
from tests.support.jobs import run_jobs
from tests.support.pages import guest_visit, visiting_as, who, words
from tests.support.play import account, play_daily

pytestmark = pytest.mark.usefixtures("providers")


def test_a_first_sign_in_picks_a_name_and_the_guest_becomes_the_account():
    account("Alice")
    guest, browser = guest_visit()
    run = play_daily(guest)
    page = trip(browser, "/sign-in/school", next="/races")
    assert (address_of(page), who(browser)) == ("/sign-up/name?next=/races", guest.name)
    assert "is taken" in words(browser.post("/sign-up/name", {"name": "A1ice"}))
    assert "reserved" in words(browser.post("/sign-up/name", {"name": "admin"}))
    given = {"name": "Ada", "private": "on", "next": "/races"}
    assert browser.post("/sign-up/name", given).url == "/races"
    ada = Player.objects.get(runs=run)
    assert (who(browser), ada.pk, ada.is_private) == ("Ada", guest.pk, True)
    assert not ada.has_usable_password()
    assert browser.get("/sign-up/name").url == "/account"


def test_only_the_id_and_the_address_are_kept(client):
    join(client)
    trip(Client(), "/sign-in/school")
    [kept] = SocialAccount.objects.values_list("provider", "uid", "extra_data")
    assert kept == ("school", ADA, {"email": ADA})
    assert not SocialToken.objects.exists()


@pytest.mark.parametrize(("fields", "runs"), [({}, 1), ({"leave_runs": "on"}, 0)])
def test_a_later_sign_in_merges_the_guest_unless_told_not_to(client, fields, runs):
    join(client, login="no address")
    guest, browser = guest_visit()
    play_daily(guest)
    page = trip(browser, "/sign-in/school", "no address", next="/races", **fields)
    assert (address_of(page), who(browser)) == ("/races", "Ada")
    assert Player.objects.get(name="Ada").runs.count() == runs
    assert not has_recent_proof(page.wsgi_request)


def test_a_first_sign_in_can_leave_the_guest_out_too():
    guest, browser = guest_visit()
    trip(browser, "/sign-in/school", leave_runs="on")
    browser.post("/sign-up/name", {"name": "Ada"})
    assert (who(browser), Player.objects.get(is_guest=True)) == ("Ada", guest)


def test_the_same_id_at_another_provider_is_someone_else(client):
    join(Client())
    assert (address_of(trip(client, "/sign-in/club")), who(client)) == ("/sign-up/name", None)


@pytest.mark.parametrize(
    ("is_verified_here", "login", "is_hinted"),
    [(True, ADA, True), (False, ADA, False), (True, f"?{ADA}", False)],
)
def test_an_address_never_opens_an_account(client, is_verified_here, login, is_hinted):
    verify(account("Alice"), ADA, is_verified_here)
    page = trip(client, "/sign-in/school", login)
    assert (who(client), SocialAccount.objects.count()) == (None, 0)
    assert ("has your address already" in words(page)) == is_hinted


@pytest.mark.parametrize(
    ("login", "typed", "is_verified"),
    [(ADA, ADA, True), (f"?{ADA}", ADA, False), (ADA, "other@example.com", False)],
)
def test_an_address_is_verified_only_if_the_provider_says_so(
    client, settings, mailoutbox, login, typed, is_verified
):
    settings.EMAIL_URL = "smtp://localhost"
    join(client, login=login, email=typed)
    run_jobs()
    assert has_verified_address(Player.objects.get()) == is_verified
    assert [mail.to for mail in mailoutbox] == ([] if is_verified else [[typed]])


def test_a_banned_player_neither_signs_in_nor_starts_afresh(client):
    join(Client())
    Player.objects.update(is_banned=True)
    assert "This account is banned." in words(trip(client, "/sign-in/school"))
    assert (who(client), client.get("/sign-up/name").url) == (None, "/sign-in")


def test_closed_sign_up_lets_in_only_those_who_have_an_account(client):
    join(Client())
    set_sign_up(SignUp.CLOSED)
    assert "Sign-up is closed" in words(join(client, "Bea", "a newcomer"))
    trip(client, "/sign-in/school")
    assert (who(client), Player.objects.count(), SocialAccount.objects.count()) == ("Ada", 1, 1)


def test_an_invitation_comes_back_from_the_provider_and_is_spent(client):
    set_sign_up(SignUp.INVITATION)
    assert "by invitation" in words(join(client))
    assert not Player.objects.exists()
    offer = form_on(client.get(f"/join/{invite().code}", follow=True), "Continue with School")
    page = client.get(at_provider(offer.send(client), login=ADA), follow=True)
    form_on(page, "Sign up").filled(name="Ada").send(client)
    assert (who(client), Invitation.objects.get().uses) == ("Ada", 1)


def test_no_password_opens_such_an_account(client):
    join(client)
    given = {"name": "Ada", "password": Player.objects.get().password}
    assert Api().post("/sessions", given).status_code == 401


def test_two_browsers_make_one_account(client):
    trip(client, "/sign-in/school")
    join(Client())
    assert "belongs to another account" in words(client.post("/sign-up/name", {"name": "Bea"}))
    assert Player.objects.get().name == "Ada"


def test_a_name_must_be_picked_soon(client, clock):
    trip(client, "/sign-in/school")
    clock.shift(timedelta(minutes=16))
    assert "too old" in words(client.post("/sign-up/name", {"name": "Ada"}, follow=True))
    assert not Player.objects.exists()


def test_next_never_leaves_the_site(client):
    join(Client())
    assert address_of(trip(client, "/sign-in/school", next="//elsewhere.example")) == "/"


@pytest.mark.parametrize(
    ("error", "said"), [("access_denied", "was cancelled"), ("server_error", "did not sign you in")]
)
def test_a_refusal_leads_back_with_the_guest_and_next(error, said):
    guest, browser = guest_visit()
    leaving = browser.post("/sign-in/school", {"next": "/races", "page": "sign-up"})
    page = browser.get(at_provider(leaving, error=error), follow=True)
    assert said in words(page)
    assert (address_of(page), who(browser)) == ("/sign-up?next=%2Fraces", guest.name)


def test_an_answer_works_once_and_only_in_the_browser_that_asked(client):
    join(Client())
    back, other = at_provider(client.post("/sign-in/school"), login=ADA), Client()
    assert "another browser" in words(other.get(back, follow=True))
    client.get(back)
    assert (who(client), who(other)) == ("Ada", None)
    assert "has been used" in words(client.get(back, follow=True))


def test_a_wrong_secret_is_explained_to_the_host(client, settings, issuer, caplog):
    configure(settings, secret="mistyped", SCHOOL=issuer)
    assert "tell an admin" in words(trip(client, "/sign-in/school"))
    assert "invalid_client" in caplog.text
    assert "mistyped" not in caplog.text


def test_a_provider_that_is_away_is_named_on_the_way_there_and_back(client, settings):
    back = at_provider(client.post("/sign-in/school", {"next": "/races"}), login=ADA)
    configure(settings, SCHOOL=f"http://127.0.0.1:{free_port()}")
    there = ("/sign-in/school", {"next": "/races"})
    for page in (client.get(back, follow=True), client.post(*there, follow=True)):
        assert "School could not be reached" in words(page)
        assert address_of(page) == "/sign-in?next=%2Fraces"


def test_an_issuer_that_answers_something_else_is_no_crash(client, settings, issuer):
    configure(settings, SCHOOL=f"{issuer}/jwks?")
    assert "did not sign you in" in words(client.post("/sign-in/school", follow=True))


def test_an_id_too_long_to_store_is_no_crash(client):
    assert "did not sign you in" in words(trip(client, "/sign-in/school", "x" * 192))


def test_only_configured_providers_have_buttons_and_routes(client, settings):
    assert "Continue with Club Continue with School" in words(client.get("/sign-up"))
    configure(settings)
    assert "Continue with" not in words(client.get("/sign-in"))
    assert "Linked" not in words(visiting_as(account("Alice")).get("/account"))
    assert client.post("/sign-in/school").status_code == 404
    assert client.get("/sign-in/school/return?code=1&state=1").status_code == 404
