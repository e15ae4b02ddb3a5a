from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.browser import (
    button,
    overflow,
    part,
    sign_in,
    small_targets,
    tap_twice,
    violations_in_either_theme,
)
from tests.support.leaderboards import result
from tests.support.pages import guest_visit
from tests.support.play import play_daily


def test_a_guest_signs_up_private_and_later_appears_on_a_live_leaderboard(page, new_page):
    result("Zed", 1)
    guest, _ = guest_visit()
    run = play_daily(guest, solve=2)
    watcher = new_page()
    watcher.goto("/leaderboards/tower/today")
    expect(part(watcher, "live")).to_be_visible()

    sign_in(page, guest)
    page.goto(f"/runs/{run.id}/result")
    page.get_by_label("Name", exact=True).fill("Hermit")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Keep my account private").check()
    button(page, "Sign up").click()
    expect(page.get_by_text("Welcome, Hermit")).to_be_visible()
    expect(part(page, "rank")).to_have_text("1")
    assert watcher.request.get("/players/Hermit").status == 404

    page.goto("/account/privacy")
    assert (violations_in_either_theme(page), small_targets(page), overflow(page)[0]) == ([], [], 0)
    tap_twice(button(page, "Go public"))
    expect(watcher.locator("tbody th")).to_have_text(["Hermit", "Zed"])
    page.goto("/account/privacy")
    button(page, "Go private").click()
    expect(watcher.locator("tbody th")).to_have_text(["Zed"])
