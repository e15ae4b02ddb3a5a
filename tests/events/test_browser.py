from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.dailies.models import Event
from games.leagues.actions import create_league, join_league
from tests.support import browser
from tests.support.browser import button, press
from tests.support.play import account


def check(page):
    faults = browser.violations_in_either_theme(page), browser.small_targets(page)
    assert (*faults, browser.overflow(page)[0]) == ([], [], 0), page.url


def test_an_owner_sets_homework_and_a_member_with_more_time_plays_it(new_page, clock):
    teacher, pupil = account("Teacher"), account("W" * 20)
    league = create_league(teacher, "Class 7")
    join_league(league, pupil)
    owner, member = new_page(timezone_id="Asia/Tokyo"), new_page()
    browser.sign_in(owner, teacher)
    browser.sign_in(member, pupil)

    owner.goto(f"/leagues/{league.pk}/events")
    press(owner.get_by_role("link", name="New event"))
    expect(browser.part(owner, "zone")).to_have_text("Asia/Tokyo")
    owner.get_by_label("Title").fill("Week 1: " + "w" * 52)
    owner.get_by_label("Puzzles").fill("2")
    check(owner)
    browser.tap_twice(button(owner, "Make the event"))
    expect(owner.locator("time")).to_contain_text("GMT+9")
    event = Event.objects.get()
    assert timedelta() <= timezone.now() - event.opens_at < timedelta(minutes=5)
    press(owner.get_by_role("link", name="Settings and more time"))
    owner.get_by_label("Member").select_option(label=pupil.name)
    press(button(owner, "Set their clock"))
    expect(owner.get_by_role("status")).to_contain_text("50% more time")
    check(owner)

    member.goto("/")
    check(member)
    press(browser.part(member, "event").get_by_role("link"))
    expect(member.get_by_text("You have 50% more time.")).to_be_visible()
    press(button(member, "Play"))
    browser.wait_for_puzzle(member, 1)
    assert browser.stored_run(member)["time_limit_ms"] == 67_500
    browser.play_run(member, "tower")
    expect(browser.part(member, "rank")).to_have_text("1")
    assert browser.overflow(member)[0] == 0
    press(member.get_by_role("link", name="See the leaderboard"))
    expect(member.get_by_role("row", name=pupil.name)).to_be_visible()
    check(member)

    clock.shift(timedelta(days=8))
    for path in (f"/leagues/{league.pk}/events", "/events", f"/events/{event.pk}", "/archive"):
        owner.goto(path)
        expect(owner.get_by_text(event.title)).to_be_visible()
        check(owner)
