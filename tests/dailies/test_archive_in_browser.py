from datetime import timedelta

from playwright.sync_api import expect

from games.dailies.actions.days import today
from games.runs.models import Run
from tests.support.browser import (
    axe_violations,
    overflow,
    part,
    play_run,
    resign,
    start,
    stored_run,
    wait_for_puzzle,
)
from tests.support.play import account, play_daily


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_closed_day_is_found_played_and_reviewed(page, clock):
    day = today("tower")
    clock.shift(timedelta(days=1))
    page.goto("/archive")
    assert (overflow(page)[0], axe_violations(page)) == (0, [])
    link(page, "25 December").tap()
    expect(page.locator(".set-preview svg")).to_be_visible()
    page.get_by_text("Check this day yourself").tap()
    expect(page.get_by_text(day.commitment)).to_be_visible()
    assert (overflow(page)[0], axe_violations(page)) == (0, [])

    page.get_by_role("button", name="Play this day").tap()
    assert wait_for_puzzle(page, 1) == day.puzzle_set.puzzles[0]
    play_run(page, "tower", solve=1)
    link(page, "Review your moves").tap()
    expect(page.get_by_role("heading", name="Distance to the goal")).to_be_visible()
    page.goto("/archive")
    expect(link(page, "25 December")).to_contain_text("Score 2")


def test_a_closed_days_leaderboard_and_a_profile_lead_to_the_replay(page, clock):
    run = play_daily(account("Ada"), solve=2)
    clock.shift(timedelta(days=1))
    replay = page.locator(f"a[href='/runs/{run.id}/review']").first
    page.goto("/players/Ada")
    expect(replay).to_be_visible()
    page.goto("/archive/tower/2026-12-25")
    link(page, "Leaderboard and replays").tap()
    replay.tap()
    expect(page.get_by_role("heading", name="Puzzle 1")).to_be_visible()


def test_a_friend_plays_the_same_practice_set_by_link(page, new_page):
    start(page, "tower", "practice")
    first = wait_for_puzzle(page)
    resign(page)
    link(page, "Let a friend try this set").tap()
    expect(page.locator(".set-preview svg")).to_be_visible()
    page.get_by_role("button", name="Copy").tap()
    expect(page.locator("[data-copied]")).not_to_be_empty()
    assert axe_violations(page) == []

    friend = new_page()
    friend.goto(page.get_by_label("Anyone with this link").input_value())
    friend.get_by_role("button", name="Play this set").tap()
    assert wait_for_puzzle(friend, 1) == first
    assert len({run.player for run in Run.objects.all()}) == 2


def test_practice_starts_at_the_fifth_ball(page):
    page.goto("/archive")
    page.get_by_role("button", name="Practise from five balls").tap()
    assert wait_for_puzzle(page)["heights"] == [5, 4, 3]
    assert stored_run(page)["mode"] == "practice"
    expect(part(page, "number")).to_have_text("1")
    resign(page)
    expect(page.locator(".tile")).to_have_attribute("title", "Puzzle 1: left unfinished")
    link(page, "Review your moves").tap()
    expect(page.get_by_role("heading", name="Puzzle 1 ·")).to_be_visible()
    expect(page.get_by_role("button", name="Puzzle 1: Left unfinished")).to_be_visible()
