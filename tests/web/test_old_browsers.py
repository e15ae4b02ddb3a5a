"""What stands in for the features that Safari 15.0 lacks."""

import re

import pytest
from playwright.sync_api import expect

from games.runs.models import Run
from tests.support.browser import button, overflow, press, solve_puzzle, start, stored_run

WITHOUT_NEWER_NAMES = """
  for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
  for (const name of ["at", "findLast", "with", "toSorted"]) delete Array.prototype[name];
  delete Object.hasOwn;
  delete window.structuredClone;
"""


@pytest.mark.parametrize(
    ("host", "is_secure", "sources"),
    [
        ("localhost:8000", False, ["'self' ws://localhost:8000 wss://localhost:8000"]),
        ("localhost", True, ["'self' wss://localhost"]),
        ("[::1]:8000", False, []),
        ("localhost; script-src *", False, []),
    ],
)
def test_a_pages_policy_names_its_own_sockets(db, client, host, is_secure, sources):
    page = client.get("/how-to-play", headers={"Host": host}, secure=is_secure)
    assert re.findall(r"connect-src ([^;]+)", page.get("Content-Security-Policy", "")) == sources


def test_a_run_is_played_and_resigned_without_newer_features(page):
    def without_newer_styles(route):
        styles = re.sub(r"color-mix|(?<=\d)[ds]vh", "unknown", route.fetch().text())
        route.fulfill(body=styles, content_type="text/css")

    page.add_init_script(WITHOUT_NEWER_NAMES)
    page.route("**/*.css", without_newer_styles)
    start(page, "die")
    solve_puzzle(page, "die")
    expect(button(page, "Next puzzle")).to_be_in_viewport(ratio=1)
    assert (page.locator("body").bounding_box()["height"], overflow(page)) == (640, (0, 0))
    square = page.locator(".die__square--open rect").first
    assert square.evaluate("(rect) => getComputedStyle(rect).fill") == "rgba(128, 128, 128, 0.16)"

    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda question: question.dismiss())
        press(button(page, "Resign"))
    assert asked.value.message.startswith("End this run? A run that is given up has no result.")
    assert stored_run(page)["phase"] == "ready"

    page.once("dialog", lambda question: question.accept())
    press(button(page, "Resign"))
    page.wait_for_url("**/result")
    assert Run.objects.get().phase == "abandoned"
