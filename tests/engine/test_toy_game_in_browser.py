"""A third game, which brings a solver, rules and a board, gets every page."""

from playwright.sync_api import expect

from tests.runs.browser.test_dailies import sign_up_and_find_row
from tests.support.browser import (
    axe_violations,
    part,
    press,
    small_targets,
    solve_puzzle,
    start,
    tap_moves,
    wait_for_puzzle,
)
from tests.support.play import account, play_daily


def test_its_daily_leads_from_the_home_page_to_the_result_leaderboard_and_review(page, toy):
    play_daily(account("Rival"), toy.name, solve=3)
    run_id = start(page, toy.name)
    assert axe_violations(page) == small_targets(page) == []
    solve_puzzle(page, toy.name, 1)
    solve_puzzle(page, toy.name, 2)
    puzzle = wait_for_puzzle(page, 3)
    expect(part(page, "score")).to_have_text("2")
    tap_moves(page, ["add"] * puzzle["par"])

    expect(page.get_by_role("heading", level=1)).to_have_text("2 Score")
    expect(sign_up_and_find_row(page, "Ada").locator(".rank")).to_have_text("2")

    page.goto(f"/runs/{run_id}/result")
    press(page.get_by_role("link", name="Review your moves"))
    expect(page.locator(".replay__caption [role=status]")).to_contain_text("lost par")
    expect(page.locator(".replay .climb").first).to_contain_text(f"Reach {puzzle['target']}")
