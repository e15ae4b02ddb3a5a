"""The main flows in Chromium, with each player on a different web process."""

import re

import pytest
from playwright.sync_api import expect

from tests.races.test_browser import find_race
from tests.stack.support import count
from tests.support.api import PASSWORD
from tests.support.browser import (
    button,
    part,
    press,
    resign,
    solve_puzzle,
    start,
    tap_twice,
    wait_for_puzzle,
)
from tests.support.browser_fixtures import PHONE, close_profiles


@pytest.fixture
def pages(browser, cluster):
    faults = []
    contexts = [
        browser.new_context(base_url=web.url, service_workers="block", **PHONE)
        for web in cluster.webs
    ]
    for context in contexts:
        context.on("weberror", lambda error: faults.append(str(error.error)))
    yield [context.new_page() for context in contexts]
    close_profiles(browser)
    assert faults == []


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    tap_twice(button(page, "Sign up"))
    expect(page.get_by_role("link", name=f"Account: {name}")).to_be_visible()


def test_a_guest_plays_signs_up_and_appears_on_anothers_live_board(pages):
    player, watcher = pages
    watcher.goto("/leaderboards/tower/today")
    expect(part(watcher, "live")).to_be_visible()
    start(player, "tower")
    solve_puzzle(player, "tower", 1)
    wait_for_puzzle(player, 2)
    resign(player)
    player.wait_for_url("**/result")
    sign_up(player, "Zoë")
    expect(part(player, "rank")).to_have_text("1")
    expect(watcher.get_by_role("link", name="Zoë")).to_be_visible()
    press(player.get_by_role("link", name=re.compile("Review")).first)
    expect(player.get_by_text("Puzzle 2 · par 2")).to_be_visible()


def test_play_moves_to_a_tab_on_the_other_process_and_back(pages, cluster):
    first = pages[0]
    run_id = start(first, "die")
    second = first.context.new_page()
    second.goto(f"{cluster.webs[1].url}/runs/{run_id}/play")
    solve_puzzle(second, "die", 1)
    expect(part(second, "verdict")).to_contain_text("Solved")
    press(button(first, "Play here"))
    expect(part(first, "verdict")).to_contain_text("Solved")
    expect(part(second, "verdict")).to_contain_text("Play moved elsewhere")


def test_two_race_until_the_host_ends_it(pages):
    host, other = pages
    find_race(host, "Die", "Private room")
    other.goto("/races/" + host.get_by_label("This room’s link").input_value().split("/")[-1])
    tap_twice(button(other, "Join the race"))
    expect(button(other, "Leave")).to_be_visible()
    expect(host.locator(".person")).to_have_count(2)
    press(button(host, "Start the race"))
    solve_puzzle(other, "die", 1)
    expect(part(other, "verdict")).to_contain_text("Solved")
    resign(host)
    press(host.get_by_text("End the race"))
    press(button(host, "End it now"))
    for page, rank in ((other, "1"), (host, "2")):
        expect(page.locator("tr.is-you .rank")).to_have_text(rank)


def test_a_league_is_made_once_and_joined_from_the_other_process(pages, cluster):
    owner, friend = pages
    owner.goto("/sign-up?next=/leagues")
    sign_up(owner, "Olive")
    owner.get_by_label("League name").fill("Regulars")
    tap_twice(button(owner, "Create league"))
    invite = owner.get_by_label("Anyone with this link").input_value().split("/")[-1]
    friend.goto(f"/invites/{invite}).")
    press(friend.get_by_role("link", name="Sign up"))
    sign_up(friend, "Finn")
    press(button(friend, "Join league"))
    expect(friend.get_by_role("heading", name="Regulars")).to_be_visible()
    assert count(cluster.settings, "games_league") == 1
