"""Linking and unlinking, and the life of an account that has no password."""

from datetime import timedelta

import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from games.accounts.models import Player
from games.errors import NotAllowedError
from games.leagues.actions import create_league
from games.moderation.actions.roles import set_roles
from tests.accounts.support import verify
from tests.providers.support import ADA, address_of, at_provider, configure, join, trip
from tests.rosters.support import pupils_of
from tests.support.api import PASSWORD
from tests.support.jobs import run_jobs
from tests.support.pages import guest_visit, sign_in, visiting_as, who, words
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("providers")

LINK, CONFIRM = "/account/providers/school/link", "/account/providers/school/confirm"


def unlink(client, provider="school"):
    link = SocialAccount.objects.get(provider=provider)
    return client.post(f"/account/providers/{link.pk}/unlink", follow=True)


@pytest.fixture
def returning_ada():
    """A browser that the provider has signed in, perhaps without asking anything."""
    join(Client())
    trip(browser := Client(), "/sign-in/school")
    return browser


def test_an_account_links_and_unlinks_and_its_owner_is_told(client, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://localhost"
    verify(account("Alice"), "alice@example.com")
    sign_in(client, "Alice")
    assert f"School {ADA} Unlink" in words(trip(client, LINK))
    assert "Linked sign-ins School" in words(client.get("/account"))
    trip(phone := Client(), "/sign-in/school")
    assert who(phone) == "Alice"
    assert "Unlink it first" in words(trip(client, LINK, "a second login"))
    assert "School Not linked" in words(unlink(client))
    assert address_of(trip(Client(), "/sign-in/school")) == "/sign-up/name"
    run_jobs()
    linked, unlinked = mailoutbox
    assert "can now be signed in to through School" in linked.body
    assert "can no longer be signed in to through School" in unlinked.body


def test_what_is_anothers_is_neither_linked_nor_unlinked(client):
    join(Client())
    account("Alice")
    sign_in(client, "Alice")
    assert "belongs to another account" in words(trip(client, LINK))
    unlink(client)
    assert (SocialAccount.objects.get().user.name, who(client)) == ("Ada", "Alice")


def test_a_device_left_signed_in_is_not_enough(returning_ada):
    before = list(Player.objects.values())
    assert address_of(unlink(returning_ada)) == "/account/confirm?next=/account/providers"
    assert returning_ada.post("/account/providers/club/link").url.startswith("/account/confirm")
    fields = {"password": PASSWORD, "email": "x@example.com", "label": "Bot"}
    for page in ("password", "email", "delete", "tokens"):
        assert "Confirm that it is you" in words(returning_ada.post(f"/account/{page}", fields))
    assert list(Player.objects.values()) == before


def test_guests_and_cards_link_nothing():
    assert guest_visit()[1].post(LINK).url.startswith("/sign-in")
    teacher = account("Alice")
    [pupil] = pupils_of(create_league(teacher, "Class 4"), teacher, "Bea")
    for path in (LINK, CONFIRM, "/account/confirm", "/account/password"):
        assert visiting_as(pupil).post(path).url == "/card/password"


def test_the_last_way_in_stays(client, settings, issuer):
    join(client)
    assert "only way in" in words(unlink(client))
    trip(client, "/account/providers/club/link")
    configure(settings, SCHOOL=issuer)
    page = words(unlink(client))
    assert "only way in" in page
    assert "club No longer offered here" in page
    client.post("/account/password", {"password": PASSWORD})
    for provider in ("school", "club"):
        unlink(client, provider)
    assert not SocialAccount.objects.exists()


def test_the_provider_confirms_an_account_that_then_sets_its_first_password(returning_ada):
    assert "Confirm with School" in words(returning_ada.get("/account/confirm"))
    assert "max_age=0" in returning_ada.post(CONFIRM)["Refresh"]
    page = trip(returning_ada, CONFIRM, "someone else", next="/account/password")
    assert "not the School sign-in" in words(page)
    assert address_of(page) == "/account/confirm?next=/account/password"
    page = trip(returning_ada, CONFIRM, next="/account/password")
    assert "New password" in words(page)
    returning_ada.post("/account/password", {"password": PASSWORD})
    sign_in(phone := Client(), "Ada")
    assert who(phone) == who(returning_ada) == "Ada"
    assert returning_ada.post(CONFIRM).status_code == 403


def test_an_old_sign_in_at_the_provider_confirms_nothing(returning_ada, clock):
    clock.shift(timedelta(minutes=11))  # So the provider's sign-in lies that far back.
    assert "did not ask who you are" in words(trip(returning_ada, CONFIRM))


def test_a_link_that_returns_after_signing_out_links_nothing(client):
    account("Alice")
    sign_in(client, "Alice")
    back = at_provider(client.post(LINK), login=ADA)
    account("Bob")
    sign_in(client, "Bob")
    client.get(back)
    assert not SocialAccount.objects.exists()


def test_such_an_account_deletes_itself_and_can_start_again(client):
    join(client)
    client.post("/account/delete")
    assert not Player.objects.exists()
    join(client)
    assert who(client) == "Ada"


def test_such_an_account_gets_no_role(client):
    join(client)
    admin = Player.objects.create_superuser("Root", PASSWORD)
    with pytest.raises(NotAllowedError, match="set a password first"):
        set_roles(admin, Player.objects.get(name="Ada"), [], is_admin=True)


def test_a_provider_alone_does_not_open_the_admin(client):
    Player.objects.create_superuser("Root", PASSWORD)
    sign_in(laptop := Client(), "Root")
    trip(laptop, LINK)
    page = trip(client, "/sign-in/school", next="/admin/")
    assert (who(client), page.request["PATH_INFO"]) == ("Root", "/account/confirm")
    assert "Confirm with School" not in words(page)
    client.post("/account/confirm", {"current_password": PASSWORD})
    assert client.get("/admin/").status_code == 200
