"""Only the server's clock counts, whatever the device's says and wherever the tab is."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from games.runs.models import Run
from tests.support.browser import (
    part,
    press,
    set_hidden,
    solve_puzzle,
    start,
    stored_run,
    wait_for_puzzle,
)

LONGER_THAN_A_BEAT_MS = 1500


def test_a_device_with_the_wrong_date_and_zone_gets_the_same_day_and_clock(new_page):
    page = new_page(timezone_id="Pacific/Tongatapu")
    page.clock.set_system_time(datetime(2026, 12, 26, 19, 30, tzinfo=UTC))
    page.goto("/")
    expect(page.locator("time")).to_have_text("Friday 25 December")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"11:5\d:\d\d|12:00:00"))

    start(page, "tower")
    page.clock.set_system_time(datetime(2026, 12, 28, tzinfo=UTC))

    page.wait_for_timeout(300)
    remaining = stored_run(page)["remaining_ms"] / 1000
    shown = int(page.get_by_role("timer").inner_text().split()[0])
    assert stored_run(page)["day"] == "2026-12-25"
    assert stored_run(page)["remaining_ms"] / 1000 - 1 <= shown <= remaining + 5


def test_ten_minutes_in_the_background_cost_one_life_and_the_run_waits(page, clock):
    start(page, "tower")
    set_hidden(page, True)
    clock.shift(timedelta(minutes=10))
    set_hidden(page, False)

    expect(part(page, "verdict")).to_contain_text("Out of time")
    page.wait_for_timeout(LONGER_THAN_A_BEAT_MS)
    run = stored_run(page)
    assert (run["phase"], run["number"], run["lives"]) == ("ready", 1, 2)
    expect(page.get_by_role("button", name="Next puzzle")).to_be_visible()


def test_a_hidden_tab_does_not_ask_for_the_next_puzzle(page, clock):
    start(page, "tower")
    set_hidden(page, True)
    solve_puzzle(page, "tower", 1)
    page.wait_for_timeout(LONGER_THAN_A_BEAT_MS)
    clock.shift(timedelta(minutes=10))
    assert stored_run(page)["phase"] == "ready"

    set_hidden(page, False)

    wait_for_puzzle(page, 2)
    assert stored_run(page)["lives"] == 3


def test_the_home_page_turns_the_day_and_still_leads_to_yesterdays_run(page, clock):
    clock.move_to(datetime(2026, 12, 25, 23, 50, tzinfo=UTC))
    run_id = start(page, "die")
    page.clock.install()
    page.goto("/")
    expect(page.get_by_role("link", name="Continue Die")).to_be_visible()
    expect(page.get_by_role("timer")).not_to_be_empty()
    page.evaluate("window.neverReloaded = true")

    clock.shift(timedelta(minutes=11))
    page.clock.fast_forward("11:00")

    expect(page.locator("time")).to_have_text("Saturday 26 December")
    expect(page.get_by_role("button", name="Play Die")).to_be_visible()
    expect(page.get_by_role("timer")).to_contain_text("23:5")
    assert page.evaluate("window.neverReloaded")
    yesterdays = page.get_by_role("listitem").filter(has_text="25 December")
    press(yesterdays.get_by_role("link"))
    wait_for_puzzle(page, 1)
    assert stored_run(page)["id"] == run_id


def test_a_home_page_that_slept_through_midnight_starts_the_new_daily(page, clock):
    page.goto("/")
    expect(page.get_by_role("timer")).not_to_be_empty()
    clock.shift(timedelta(days=1))
    set_hidden(page, False)
    expect(page.locator("time")).to_have_text("Saturday 26 December")
    press(page.get_by_role("button", name="Play Tower"))
    wait_for_puzzle(page, 1)
    assert str(Run.objects.get().day.date) == "2026-12-26"
