import pytest
from playwright.sync_api import expect

from games.models import League, Player, Run
from tests.support.api import PASSWORD
from tests.support.browser import (
    button,
    overflow,
    press,
    sign_in,
    small_targets,
    start,
    tap_twice,
    violations_in_either_theme,
    wait_for_puzzle,
)
from tests.support.play import account


def play_button(page):
    return page.get_by_role("region", name="Tower").locator("button[value=daily]")


@pytest.mark.parametrize("javascript", [True, False])
def test_a_new_visitor_whose_first_tap_lost_its_answer_is_playing_one_run(new_page, javascript):
    page = new_page(java_script_enabled=javascript)
    page.goto("/")
    tap_twice(play_button(page))
    page.wait_for_url("**/play")
    assert (Player.objects.count(), Run.objects.get().pk) == (1, page.url.split("/")[-2])
    expect(page.locator("[data-run]")).to_be_visible()


@pytest.mark.parametrize("apart_ms", [0, 30, 100, 300])
def test_a_new_visitor_who_taps_twice_is_playing_one_run(page, apart_ms):
    page.goto("/")
    play_button(page).evaluate(
        "(button, ms) => { button.click(); setTimeout(() => button.click(), ms); }", apart_ms
    )
    wait_for_puzzle(page, 1)
    assert (Player.objects.count(), Run.objects.count()) == (1, 1)


def test_practice_after_going_back_is_a_new_run(page):
    first = start(page, "die", "practice")
    page.go_back()
    press(page.get_by_role("region", name="Die").locator("button[value=practice]"))
    wait_for_puzzle(page, 1)
    assert first not in page.url


def test_a_form_left_open_over_a_sign_in_elsewhere_is_one_tap_from_sent(page):
    sign_in(page, account("Ada"))
    page.goto("/leagues")
    page.get_by_label("League name").fill("W" * 40)
    other = page.context.new_page()
    other.goto("/sign-in")
    other.get_by_label("Name").fill(account("Bob").name)
    other.get_by_label("Password", exact=True).fill(PASSWORD)
    press(button(other, "Sign in"))
    expect(other.get_by_role("link", name="Account: Bob")).to_be_visible()

    press(button(page, "Create league"))

    expect(page.get_by_text("Go on as Bob?")).to_be_visible()
    faults = (violations_in_either_theme(page), small_targets(page), overflow(page)[0])
    assert faults == ([], [], 0)
    press(button(page, "Go on"))
    expect(page.get_by_role("heading", name="W" * 40)).to_be_visible()
    assert League.objects.get().memberships.get().player.name == "Bob"


def test_a_new_token_can_be_copied_and_a_reload_makes_no_second(new_page):
    page, ada = new_page(viewport={"width": 320, "height": 568}), account("Ada")
    sign_in(page, ada)
    page.goto("/account/tokens")
    page.get_by_label("What is it for?").fill("bot")
    page.get_by_label("Current password").fill(PASSWORD)
    press(button(page, "Make a token"))
    press(button(page, "Copy"))
    expect(page.locator("[data-copied]")).not_to_be_empty()
    assert overflow(page)[0] == 0
    page.reload()
    assert ada.tokens.count() == 1
