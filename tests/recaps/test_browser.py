from datetime import timedelta

from playwright.sync_api import expect

from games.dailies.actions.days import ensure_day
from games.recaps.models import ShownRecap
from tests.support.browser import (
    button,
    overflow,
    set_hidden,
    sign_in,
    small_targets,
    tap_twice,
    violations_in_either_theme,
)
from tests.support.divisions import AFTER_THE_TURN, CLOSE, MONDAY, SUNDAY, field
from tests.support.play import play_daily


def faults(page):
    assert overflow(page)[0] == 0
    return [*violations_in_either_theme(page), *small_targets(page)]


def test_a_monday_from_the_recap_to_the_new_division(page, ada, clock):
    sign_in(page, ada)
    ensure_day("tower", SUNDAY)
    clock.move_to(CLOSE - timedelta(minutes=20))
    page.clock.install()
    page.goto("/")
    expect(page.get_by_text("Your week")).to_be_hidden()
    set_hidden(page, True)
    clock.move_to(AFTER_THE_TURN + timedelta(minutes=1))
    page.clock.fast_forward("30:00")
    page.wait_for_timeout(200)  # For a request that should not be made.
    assert not ShownRecap.objects.exists()
    with page.expect_event("load"):
        set_hidden(page, False)
    expect(page.get_by_text("Up to Amber")).to_be_visible()
    expect(button(page, "Play Tower")).to_be_in_viewport(ratio=1)
    assert faults(page) == []
    page.get_by_role("link", name="See it all and share").click()
    expect(button(page, "Share")).to_be_visible()
    expect(page.get_by_label("Copy this to share")).to_be_hidden()
    assert faults(page) == []
    page.go_back()
    tap_twice(button(page, "Close the recap"))
    expect(page.get_by_text("Your week")).to_be_hidden()

    field(9, prefix="W" * 19, on=MONDAY)
    page.goto(f"/runs/{play_daily(ada, solve=1).id}/result")
    assert faults(page) == []
    page.get_by_role("link", name="10th of 10 in your division").click()
    expect(page.get_by_role("row", name="Ada")).to_contain_text("going down")
    assert faults(page) == []
    page.goto("/players/Ada")
    assert faults(page) == []
