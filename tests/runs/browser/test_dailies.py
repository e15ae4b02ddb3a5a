"""A newcomer's whole first visit, on a phone, by tapping."""

from playwright.sync_api import expect

from games.runs.models import Run
from tests.support.api import PASSWORD
from tests.support.browser import (
    next_puzzle,
    overflow,
    part,
    play_run,
    press,
    resign,
    skip_puzzle,
    solve_puzzle,
    start,
    stored_run,
    tap_moves,
    wait_for_puzzle,
)
from tests.support.play import account, detour, play_daily


def sign_up_and_find_row(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(page.get_by_role("button", name="Sign up"))
    expect(page.get_by_role("link", name=f"Account: {name}")).to_be_visible()
    press(page.get_by_role("link", name="See the leaderboard"))
    return page.get_by_role("row").filter(has_text=name).first


def test_a_newcomer_plays_the_tower_daily_signs_up_and_is_on_the_board(page):
    play_daily(account("Rival"), "tower", solve=12)
    start(page, "tower")
    expect(part(page, "best")).to_have_text("—")
    for number in range(1, 10):
        solve_puzzle(page, "tower", number)
    puzzle = wait_for_puzzle(page, 10)
    expect(part(page, "score")).to_have_text("33")
    assert overflow(page) == (0, 0)

    tap_moves(page, (detour("tower", puzzle) * 3)[: puzzle["par"]])
    expect(part(page, "verdict")).to_contain_text("Out of moves")
    for lives in ("2", "1"):
        expect(part(page, "lives")).to_have_text(lives)
        next_puzzle(page)
        skip_puzzle(page)

    expect(page.get_by_role("heading", level=1)).to_have_text("33 Score")
    row = sign_up_and_find_row(page, "Zoë")
    expect(row.locator(".rank")).to_have_text("2")
    expect(row).to_contain_text("33")


def test_a_newcomer_plays_the_die_daily_signs_up_and_is_on_the_board(page):
    play_daily(account("Rival"), "die", solve=5, detours=1)
    start(page, "die")
    play_run(page, "die")

    expect(page.get_by_role("heading", level=1)).to_have_text("0 Extra")
    expect(sign_up_and_find_row(page, "さくら").locator(".rank")).to_have_text("1")


def test_resigning_asks_first_and_then_leads_to_the_result(page):
    start(page, "die", "practice")
    press(page.get_by_role("button", name="Resign"))
    press(page.get_by_role("button", name="Keep playing"))
    assert stored_run(page)["phase"] == "playing"

    resign(page)

    expect(page.get_by_role("heading", level=1)).to_have_text("Abandoned")
    assert Run.objects.get().phase == "abandoned"
