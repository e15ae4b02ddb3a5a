from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.accounts.actions.passwords import reset_path
from games.accounts.actions.players import create_guest
from games.runs.actions.starting import start_practice
from tests.support.api import PASSWORD
from tests.support.browser import axe_violations, overflow, sign_in, small_targets
from tests.support.play import account, play, play_daily

# As on plain HTTP anywhere but localhost.
NO_CLIPBOARD = "delete Navigator.prototype.clipboard; delete Navigator.prototype.share;"


@pytest.fixture
def open_as(new_page):
    def open_as(player, path, **options):
        page = new_page(**options)
        sign_in(page, player)
        page.goto(path)
        return page

    return open_as


def submit(page, button, **fields):
    for label, text in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(text)
    page.get_by_role("button", name=button, exact=True).tap()


def test_a_guest_takes_their_place_from_the_result_screen(open_as):
    play_daily(account("Alice"), solve=3)
    run = play_daily(create_guest(), solve=2)
    page = open_as(run.player, f"/runs/{run.id}/result")
    expect(page.get_by_text("Would rank")).to_be_visible()
    submit(page, "Sign up", Name="alice", Password=PASSWORD)
    expect(page.get_by_text("is taken")).to_be_visible()
    submit(page, "Sign up", Name="さくら", Password=PASSWORD)
    expect(page.locator("[data-part=rank]")).to_have_text("2")
    page.get_by_role("link", name="See the leaderboard").tap()
    expect(page.get_by_role("row").filter(has_text="さくら")).to_be_visible()


def test_a_password_can_be_checked_and_is_hidden_again_before_it_is_sent(page):
    page.goto("/sign-up")
    page.get_by_label("Name").fill("Alice")
    submit(page, "Show password", Password=PASSWORD)
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    page.locator("main form").dispatch_event("submit")
    expect(page.get_by_label("Password")).to_have_attribute("type", "password")


def test_without_a_clipboard_the_share_text_is_shown_selected(open_as):
    run = play_daily(account("Alice"), solve=2)
    page = open_as(run.player, f"/runs/{run.id}/result")
    page.evaluate(NO_CLIPBOARD)
    box = page.get_by_label("Copy this")
    expect(box).to_be_hidden()
    submit(page, "Share")
    expect(box).to_be_focused()
    expect(box).to_be_in_viewport()
    selected = box.evaluate("(box) => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert selected == box.input_value()
    assert selected.startswith("Fewest Tower, 25 Dec 2026\nScore 4")


def test_with_a_clipboard_the_share_text_is_copied(open_as):
    run = play_daily(account("Alice"), solve=2)
    permissions = ["clipboard-read", "clipboard-write"]
    page = open_as(run.player, f"/runs/{run.id}/result", permissions=permissions)
    page.evaluate("delete Navigator.prototype.share")
    submit(page, "Share")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(page.url)


def test_without_scripts_the_share_text_is_simply_there(open_as):
    run = play_daily(account("Alice"), solve=2)
    page = open_as(run.player, f"/runs/{run.id}/result", java_script_enabled=False)
    expect(page.get_by_label("Copy this")).to_be_visible()


def test_a_shared_device_changes_hands(open_as):
    account("Bob")
    run = play_daily(account("Alice"), solve=1)
    page = open_as(run.player, f"/runs/{run.id}/result")
    page.get_by_role("link", name="Not you?").tap()
    submit(page, "Sign in as someone else")
    submit(page, "Sign in", Name="bob", Password=PASSWORD)
    expect(page.get_by_role("link", name="Account: Bob")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(open_as, clock, scheme):
    player, rival = account("W" * 20), account("Bob")
    for solve in (1, 2):
        clock.shift(timedelta(days=1))
        own, theirs = play_daily(player, solve=solve, skip=1), play_daily(rival, solve=3)
    practice = play(start_practice(player, "die"), solve=5, detours=1)
    page = open_as(player, "/account", color_scheme=scheme)
    paths = [f"/runs/{run.id}/result" for run in (own, theirs, practice)]
    paths += [f"/players/{player.name}", "/account"]
    if scheme == "light":  # The forms have no colours of their own.
        paths += ["/account/tokens", "/account/delete", "/sign-up", "/sign-out", reset_path(rival)]
    for path in paths:
        assert page.goto(path).ok
        faults = (axe_violations(page), small_targets(page), overflow(page)[0])
        assert faults == ([], [], 0), path
