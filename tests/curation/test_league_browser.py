from playwright.sync_api import expect

from tests.curation.leagues import league_of, set_by
from tests.support.browser import (
    overflow,
    sign_in,
    small_targets,
    tap_spot,
    violations_in_either_theme,
)
from tests.support.play import account


def test_an_owner_imports_and_draws_on_pages_that_fit_a_phone(page):
    tess, cole = account("Tess"), account("Cole")
    league = league_of(tess, [cole], name="W" * 40)
    set_by(cole, league, title="W" * 60)

    def go(name, role="button"):
        """Check the page, and leave it."""
        faults = (violations_in_either_theme(page), small_targets(page), overflow(page)[0])
        assert faults == ([], [], 0), page.url
        with page.expect_navigation():
            page.get_by_role(role, name=name).click()

    sign_in(page, tess)
    page.goto(f"/leagues/{league.pk}/sets")
    go("Tower · 4 puzzles", "link")
    go("Not now", "link")
    page.get_by_role("link", name="New set").click()
    go("Sets of", "link")
    page.get_by_role("link", name="Import a file").click()
    page.get_by_label("Or paste the puzzles").fill("53-14")
    go("Preview")
    expect(page.locator(".puzzle .board svg")).to_have_count(1)
    go("Save as a set")
    page.get_by_label("Title").fill("Week one")
    go("Draw a puzzle", "link")
    page.wait_for_selector(".board [data-spot]")
    tap_spot(page, "goal:0"), tap_spot(page, "goal:1")
    expect(page.locator("#verdict")).to_have_text("Par 1")
    go("Save")
    assert [each["par"] for each in league.drafts.get(title="Week one").puzzles] == [4, 1]
    page.get_by_role("link", name="Delete").click()
    go("Delete")
    expect(page.get_by_text("“Week one” is deleted.")).to_be_visible()
