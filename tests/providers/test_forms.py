"""The providers' buttons, pressed twice or on a page from before a sign-in."""

import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from tests.providers.support import ADA, address_of, at_provider, join, trip
from tests.support.api import PASSWORD
from tests.support.forms import form_on, lose_answer, new_browser
from tests.support.pages import who
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("providers")

LINKS = "/account/providers"


def sign_in(browser, name):
    form_on(browser.get("/sign-in"), "Sign in").filled(name=name, password=PASSWORD).send(browser)


def tapped_twice(browser, page, button):
    """The page that the second tap's trip ends on."""
    form = form_on(browser.get(page), button)
    lose_answer(browser, form)
    return browser.get(at_provider(form.send(browser), login=ADA), follow=True)


def test_two_taps_sign_in_and_two_more_confirm():
    join(Client())
    tapped_twice(browser := new_browser(), "/sign-in", "Continue with School")
    assert who(browser) == "Ada"
    confirmed = tapped_twice(browser, f"/account/confirm?next={LINKS}", "Confirm with School")
    assert address_of(confirmed) == LINKS


def test_two_taps_link_once_and_two_more_unlink():
    sign_in(browser := new_browser(), account("Alice").name)
    tapped_twice(browser, LINKS, "Link")
    assert SocialAccount.objects.get().user.name == "Alice"
    unlink = form_on(browser.get(LINKS), "Unlink")
    assert lose_answer(browser, unlink).url == unlink.send(browser).url == LINKS
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize(
    ("page", "button"), [("/sign-in", "Continue with School"), (LINKS, "Link"), (LINKS, "Unlink")]
)
def test_a_button_from_before_a_sign_in_is_offered_again(page, button):
    client = Client()
    client.post("/sign-in", {"name": account("Alice").name, "password": PASSWORD})
    trip(client, f"{LINKS}/school/link")
    sign_in(browser := new_browser(), "Alice")
    form = form_on(browser.get(page), button)
    sign_in(browser, "Alice")
    assert form_on(form.send(browser), "Go on").action == form.action
    assert SocialAccount.objects.count() == 1
