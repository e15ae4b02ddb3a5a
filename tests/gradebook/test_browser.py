from playwright.sync_api import expect

from games.series.actions import create_series
from tests.gradebook.test_gradebook import CLOSING, go_astray
from tests.support.browser import axe_violations, press, sign_in
from tests.support.events import play_event


def test_a_teacher_goes_from_the_gradebook_to_the_commonest_mistake(page, school, clock):
    def look_it_over():
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    play_event(school.ann, school.event, solve=2)
    go_astray(school.bob, school.event)
    series = create_series(school.teacher, school.league, title="Cup", events=[school.event])
    clock.shift(CLOSING)
    sign_in(page, school.teacher)
    for address in (f"/series/{series.pk}", school.book):
        page.goto(address)
        look_it_over()
    press(page.get_by_role("link", name="Homework"))
    expect(page.get_by_text("50% solved")).to_have_count(2)
    look_it_over()
    press(page.get_by_role("link", name="See one on puzzle 1"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Bob")
    expect(page.locator(".replay__coach")).to_be_visible()
