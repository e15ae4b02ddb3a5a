from playwright.sync_api import expect

from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from tests.providers.support import configure
from tests.support.browser import axe_violations, button, overflow, sign_in, small_targets
from tests.support.play import play_daily


def enter(page):
    page.get_by_label("Login").fill(f"{'a' * 60}@school.example")
    button(page, "Enter").click()


def is_sound(page, heading):
    expect(page.locator("h1")).to_have_text(heading)
    return (axe_violations(page), small_targets(page), overflow(page)[0]) == ([], [], 0)


def test_a_guest_joins_through_a_provider_and_later_confirms_with_it(page, settings, issuer):
    configure(settings, SCHOOL=issuer, CLUB=issuer)
    guest = create_guest()
    play_daily(guest)
    sign_in(page, guest)
    page.goto("/sign-in?next=/account/providers")
    button(page, "Continue with School").click()
    button(page, "Cancel").click()
    expect(page.locator(".notice--error")).to_contain_text("was cancelled")
    button(page, "Continue with School").click()
    enter(page)
    assert is_sound(page, "Pick a name")
    page.get_by_label("Name", exact=True).fill("Ada")
    page.keyboard.press("Enter")
    assert is_sound(page, "Linked sign-ins")
    assert Player.objects.get(name="Ada").runs.count() == 1

    page.goto("/account")
    button(page, "Sign out").click()
    page.goto("/sign-in?next=/account/delete")
    button(page, "Continue with School").click()  # The provider remembers her, and asks nothing.
    page.get_by_role("link", name="First confirm that it is you").click()
    assert is_sound(page, "Confirm that it is you")
    button(page, "Confirm with School").click()
    enter(page)
    button(page, "Delete for good").click()
    expect(page.locator(".notice--success")).to_contain_text("is deleted")
