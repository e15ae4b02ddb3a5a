"""The play page says only what the server has, whatever happens to the tab or the network."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.runs.models import Run
from tests.runs.browser.test_connection import begin_die, go_offline, seconds_shown
from tests.runs.test_timing import frozen_database
from tests.support.browser import (
    overflow,
    part,
    resign,
    start,
    stored_run,
    tap_moves,
    wait_for_acknowledgement,
    wait_for_puzzle,
)
from tests.support.play import detour, solution


def test_a_solution_made_offline_is_pending_while_the_clock_runs_and_its_loss_is_explained(
    page, clock
):
    page.clock.install()
    start(page, "tower")
    line = solution("tower", wait_for_puzzle(page))
    go_offline(page)
    tap_moves(page, line)
    expect(part(page, "pending")).to_have_text("+2 pending")
    expect(part(page, "pending")).to_have_css("visibility", "visible")
    expect(part(page, "score")).to_have_text("0")
    expect(part(page, "verdict")).to_contain_text("not saved yet")
    page.clock.fast_forward(46_000)
    clock.shift(46)
    expect(part(page, "verdict")).to_contain_text("Time is up")
    assert seconds_shown(page) == 0

    page.context.set_offline(False)

    expect(part(page, "verdict")).to_contain_text("did not reach the server in time. 2 lives left")
    expect(part(page, "pending")).to_be_empty()


def test_no_move_is_taken_once_the_time_is_up(page):
    page.clock.install()
    start(page, "tower")
    go_offline(page)
    page.clock.fast_forward(46_000)
    expect(page.locator(".board")).to_contain_class("is-locked")


def test_moves_made_offline_outlive_their_tab(page):
    line, address = begin_die(page), page.url
    go_offline(page)
    tap_moves(page, line[:3])
    page.close()
    page.context.set_offline(False)

    reopened = page.context.new_page()
    reopened.goto(address)

    wait_for_acknowledgement(reopened, 4)
    assert stored_run(reopened)["moves"] == line[:3]


def test_an_older_tab_that_comes_back_online_waits_to_be_asked(page, new_page):
    line = begin_die(page)
    stale = detour("die", stored_run(page)["puzzle"])
    go_offline(page)
    tap_moves(page, stale)
    newer = new_page(storage_state={"cookies": page.context.cookies()})
    newer.goto(page.url)
    wait_for_puzzle(newer)

    page.context.set_offline(False)

    expect(part(page, "verdict")).to_contain_text("Play moved elsewhere")
    tap_moves(newer, line[:1])
    wait_for_acknowledgement(newer, 2)
    assert stored_run(newer)["moves"] == line[:1]


def test_a_slow_database_is_told_from_a_dead_connection(page, monkeypatch):
    line = begin_die(page)
    with frozen_database(monkeypatch):
        tap_moves(page, line[:1])
        expect(part(page, "trouble")).to_contain_text("cannot save moves just now")
    wait_for_acknowledgement(page, 2)
    expect(part(page, "trouble")).to_be_empty()
    assert Run.objects.get().epoch == 1


def test_a_daily_warns_ten_minutes_before_its_day_closes_and_says_why_it_ended(page, clock):
    start(page, "die")
    expect(part(page, "closing")).to_be_hidden()
    clock.move_to(datetime(2026, 12, 26, 0, 20, 30, tzinfo=UTC))
    page.reload()
    expect(part(page, "closing")).to_contain_text("The day closes in 9:")
    assert overflow(page) == (0, 0)
    clock.shift(timedelta(minutes=10))
    page.wait_for_url("**/result")
    expect(page.get_by_text("The day closed at 00:30 UTC")).to_be_visible()


@pytest.mark.parametrize("game", ["tower", "die"])
def test_back_and_forward_onto_a_play_page_carry_on_with_the_run(page, game):
    start(page, game)
    line = solution(game, wait_for_puzzle(page))
    tap_moves(page, line[:1])
    wait_for_acknowledgement(page, 2)

    page.go_back()
    expect(page.get_by_role("heading", name="Think first")).to_be_visible()
    page.go_forward()

    wait_for_puzzle(page, 1)
    expect(part(page, "moves")).to_have_text("1")
    page.get_by_role("link", name="Home").tap()
    page.wait_for_url("**/")
    page.go_back()
    wait_for_puzzle(page, 1)
    tap_moves(page, line[1:2])
    expect(part(page, "moves")).not_to_have_text("1")
    assert Run.objects.count() == 1


def test_going_back_onto_a_run_that_has_ended_shows_its_result(page):
    address = f"/runs/{start(page, 'die')}/play"
    page.goto("/how-to-play")
    other = page.context.new_page()
    other.goto(address)
    wait_for_puzzle(other)
    resign(other)
    other.wait_for_url("**/result")
    page.go_back()
    page.wait_for_url("**/result")
