"""Passkeys in Chromium, with its virtual authenticator, and every page of factors."""

import pytest
from playwright.sync_api import expect

from games.accounts.models import Player
from tests.factors.support import App
from tests.support.api import PASSWORD
from tests.support.browser import (
    button,
    overflow,
    part,
    press,
    small_targets,
    start,
    tap_twice,
    violations_in_either_theme,
)
from tests.support.play import account


@pytest.fixture
def page(new_page, site):
    """Passkeys do not work at an IP address."""
    return new_page(base_url=site.url.replace("127.0.0.1", "localhost"))


@pytest.fixture
def unlock(page):
    """Gives the phone an authenticator. Returns a switch for whether its owner unlocks it."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    return lambda does: devtools.send(
        "WebAuthn.setUserVerified", {**device, "isUserVerified": does}
    )


def follow(page, name):
    press(page.get_by_role("link", name=name))


def check(page, heading):
    expect(page.locator("h1")).to_have_text(heading)
    page.wait_for_load_state()
    assert (violations_in_either_theme(page), small_targets(page), overflow(page)[0]) == ([], [], 0)


def type_password(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(button(page, "Sign in"))


def test_a_player_adds_a_passkey_and_signs_in_with_it(page, unlock):
    alice = account("Alice")
    page.goto("/account/security")
    type_password(page, "Alice")
    follow(page, "Add a passkey")
    check(page, "Add a passkey")
    page.get_by_label("Name").fill("W" * 60)
    tap_twice(button(page, "Make the passkey"))
    check(page, "Security")
    follow(page, "Add a passkey")
    expect(button(page, "Make the passkey")).to_be_visible()
    page.get_by_label("Name").press("Enter")
    expect(page.get_by_text("already has a passkey")).to_be_visible()

    page.context.clear_cookies()
    run_id = start(page, "tower")
    page.goto("/sign-in?next=/account/security")
    unlock(False)
    press(button(page, "Sign in with a passkey"))
    expect(page.get_by_text("No passkey was used")).to_be_visible()
    unlock(True)
    press(button(page, "Sign in with a passkey"))
    follow(page, "WWW")
    check(page, "Passkey")
    assert alice.runs.get().pk == run_id

    page.add_init_script("delete window.PublicKeyCredential")
    page.goto("/account/security")
    expect(page.get_by_text("This browser cannot use passkeys")).to_be_visible()
    expect(page.get_by_text("Add a passkey")).to_be_hidden()


def test_an_admin_sets_up_both_factors_and_a_late_form_goes_on(page, unlock, settings, clock):
    settings.FEWEST_SECOND_FACTOR = True
    Player.objects.create_superuser("Ada", PASSWORD)
    page.goto("/admin/games/draft/")
    type_password(page, "Ada")
    check(page, "Set up a second factor")
    follow(page, "Add a passkey")
    press(button(page, "Make the passkey"))
    check(page, "Recovery codes")
    follow(page, "I have kept them")
    page.wait_for_url("**/admin/games/draft/")

    page.goto("/account/security/app")
    check(page, "Authenticator app")
    page.get_by_label("Code", exact=True).fill(App(part(page, "key").inner_text()).code())
    press(button(page, "Use this app"))
    expect(page.get_by_role("link", name="Authenticator app")).to_contain_text("In use")

    page.goto("/admin/")
    follow(page, "New set")
    page.get_by_label("Title").fill("Typed slowly")
    clock.shift(13 * 3600)
    page.get_by_label("Title").press("Enter")
    check(page, "Your second factor")
    press(button(page, "Use a passkey"))
    press(button(page, "Go on"))
    expect(page.locator("h1")).to_have_text("Typed slowly")
