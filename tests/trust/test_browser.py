from playwright.sync_api import expect

from games.accounts.actions.players import create_guest
from games.moderation.actions.reports import appeal
from tests.support.api import PASSWORD
from tests.support.browser import (
    button,
    overflow,
    part,
    press,
    sign_in,
    small_targets,
    solve_puzzle,
    violations_in_either_theme,
    wait_for_puzzle,
)
from tests.support.play import account, play_daily
from tests.support.staff import moderator
from tests.support.trust import TOO_QUICK, TWENTY_STRAIGHT, daily_as


def faults(page):
    return [
        *violations_in_either_theme(page),
        *small_targets(page),
        *filter(None, overflow(page)[:1]),
    ]


def test_a_guest_confirms_a_run_on_a_phone_and_takes_their_place(page, clock):
    held = daily_as(TWENTY_STRAIGHT, create_guest(), clock)
    sign_in(page, held.player)
    page.goto(f"/runs/{held.id}/appeal")
    assert faults(page) == []
    page.goto(f"/runs/{held.id}/result")
    expect(button(page, "Confirm my run")).to_be_in_viewport()
    assert faults(page) == []
    press(button(page, "Confirm my run"))
    wait_for_puzzle(page, 1)
    expect(page.get_by_text("Solve 5 of 7")).to_be_in_viewport()
    assert overflow(page) == (0, 0)
    for number in range(1, 8):
        wait_for_puzzle(page, number)
        clock.shift(3)
        solve_puzzle(page, "tower", number)
    expect(page.get_by_text("Your run would rank 1st of 1")).to_be_in_viewport()
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(button(page, "Sign up"))
    expect(page.get_by_text("Your run ranks 1st of 1")).to_be_visible()


def test_a_row_that_arrives_live_can_be_reported(page):
    page.goto("/leaderboards/tower/today")
    expect(part(page, "live")).to_be_visible()
    play_daily(account("W" * 20), solve=2)
    link = page.get_by_role("link", name="Report this run")
    expect(link).to_be_visible()
    assert faults(page) == []
    press(link)
    expect(page.get_by_role("heading", name="Report a run")).to_be_visible()


def test_the_queue_is_accessible_and_fits_a_phone(page, clock):
    held = daily_as(TOO_QUICK, account("W" * 20), clock)
    appeal(held.player, held, "w" * 500)
    sign_in(page, moderator())
    page.goto("/admin/queue/")
    expect(page.locator(".plot__dot")).to_have_count(23)
    assert (violations_in_either_theme(page), overflow(page)[0]) == ([], 0)
