"""docs/classes.md, followed with 30 pupils."""

import csv
import re
from datetime import timedelta
from pathlib import Path

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Event, League, Player
from tests.support import browser
from tests.support.browser import button, press
from tests.support.events import play_event
from tests.support.play import account

NAMES = [f"{first} {last}" for first in ("Ana", "Bo", "Çem", "Dev", "Eli") for last in "UVWXYZ"]
TAPPING = 2
"""So many pupils play in the browser. The others' moves go straight to the engine."""


def check(page):
    faults = browser.violations_in_either_theme(page), browser.small_targets(page)
    assert (*faults, browser.overflow(page)[0]) == ([], [], 0), page.url


def follow(page, name):
    press(page.get_by_role("main").get_by_role("link", name=name).first)


def downloaded(page, name):
    with page.expect_download() as download:
        follow(page, name)
    lines = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
    return list(csv.DictReader(lines))


def test_a_class_goes_from_the_roster_to_the_gradebook(new_page, clock):
    desk = new_page()
    browser.sign_in(desk, account("Teacher"))
    desk.goto("/leagues")
    desk.get_by_label("League name").fill("Class 7")
    press(button(desk, "Create league"))
    follow(desk, "Roster")
    desk.get_by_label("Names").fill("\n".join(NAMES))
    press(button(desk, "Check the names"))
    press(button(desk, "Make accounts and cards"))
    expect(desk.locator(".sign-in-card")).to_have_count(30)
    cards = [desk.locator(".sign-in-card", has_text=name) for name in NAMES[:TAPPING]]
    codes = [card.locator("code").inner_text() for card in cards]

    league = League.objects.get()
    desk.goto(f"/leagues/{league.pk}")
    follow(desk, "Events")
    follow(desk, "New event")
    desk.get_by_label("Title").fill("Week 1")
    desk.get_by_label("Puzzles").fill("2")
    desk.get_by_label("Each puzzle has a clock").uncheck()
    press(button(desk, "Make the event"))
    expect(desk.get_by_text("no clock")).to_be_visible()

    shared_computer = new_page()
    for code in codes:
        shared_computer.goto("/card")
        shared_computer.get_by_label("Code on your card").fill(code.lower())
        press(button(shared_computer, "Sign in"))
        follow(shared_computer, "Week 1")
        press(button(shared_computer, "Play"))
        browser.play_run(shared_computer, "tower")
        expect(browser.part(shared_computer, "rank")).to_be_visible()
    for name in NAMES[TAPPING:-1]:
        pupil = Player.objects.get(memberships__listed_name=name)
        play_event(pupil, Event.objects.get(), solve=1, skip=1)
    played = max(TAPPING, 29)

    desk.goto(f"/leagues/{league.pk}/events")
    follow(desk, "Gradebook")
    expect(desk.get_by_text(f"{played} of 30 played")).to_be_visible()
    check(desk)
    assert {row["move"] for row in downloaded(desk, "Moves as CSV")} == {""}
    clock.shift(timedelta(days=8))
    desk.reload()
    follow(desk, "Week 1")
    assert [row["name"] for row in downloaded(desk, "Results as CSV")] == [*NAMES, "Teacher"]
    solved = [int(row["solved"]) for row in downloaded(desk, "Puzzles as CSV")]
    assert solved == [played, TAPPING]
    assert len(downloaded(desk, "Moves as CSV")) >= played * 3 + TAPPING * 5
    check(desk)
    desk.goto(f"{desk.url}/runs/{Event.objects.get().runs.first().pk}")
    expect(desk.locator(".board svg")).to_be_visible()
    check(desk)
    desk.goto(f"/leagues/{league.pk}/gradebook/days/tower/{timezone.localdate()}")
    check(desk)

    follow(desk, "Events")
    follow(desk, "New series")
    desk.get_by_label("Title").fill("Autumn")
    desk.get_by_label("Week 1").check()
    check(desk)
    press(button(desk, "Make the series"))
    expect(desk.get_by_role("row", name=re.compile("Ana U"))).to_be_visible()
    check(desk)
    series = desk.url
    for end in ("edit", "delete"):
        desk.goto(f"{series}/{end}")
        check(desk)
