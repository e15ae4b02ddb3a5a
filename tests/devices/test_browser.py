from playwright.sync_api import expect

from tests.devices.support import FIREFOX, IPHONE, signed_in
from tests.support.browser import (
    overflow,
    sign_in,
    small_targets,
    tap_twice,
    violations_in_either_theme,
)
from tests.support.pages import who
from tests.support.play import account


def test_a_lost_phone_is_signed_out_with_a_double_tap(page):
    sign_in(page, account("Alice"))
    phone, laptop = signed_in(IPHONE), signed_in(FIREFOX)
    page.goto("/account/devices")
    assert (violations_in_either_theme(page), small_targets(page), overflow(page)[0]) == ([], [], 0)
    tap_twice(page.get_by_role("listitem").filter(has_text="Safari on iOS").get_by_role("button"))
    expect(page.get_by_text("That device is signed out.").first).to_be_visible()
    assert (who(phone), who(laptop)) == (None, "Alice")
