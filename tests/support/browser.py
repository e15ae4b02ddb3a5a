"""Playing in a real browser, as a person does: by tapping what is on screen."""

from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.engine.rules import rules_for
from tests.support.pages import visiting_as
from tests.support.play import solution

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SMALLEST_TARGET = 44

expect.set_options(timeout=20_000)  # The machine may be busy, and no test is about speed.


def sign_in(page, player):
    name = settings.SESSION_COOKIE_NAME
    value = visiting_as(player).cookies[name].value
    page.context.add_cookies([{"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def start(page, game, mode="daily"):
    """Tap a game's button on the home page and wait for the first puzzle. Returns the run's id."""
    page.goto("/")
    card = page.get_by_role("region", name=rules_for(game).title)
    press(card.locator(f"button[value={mode}]"))
    wait_for_puzzle(page, 1)
    return run_id(page)


def run_id(page):
    return page.locator("[data-run]").get_attribute("data-run")


def stored_run(page):
    """The page's run as the server has committed it."""
    return page.request.get(f"/api/v1/runs/{run_id(page)}").json()


def part(page, name):
    """A named part of the play page: score, best, lives, number, par, moves, verdict, trouble."""
    return page.locator(f"[data-part={name}]")


def wait_for_puzzle(page, number=None):
    """Wait until the board takes moves, on that puzzle if one is named. Returns the puzzle."""
    which = f"[data-number='{number}']" if number else ""
    page.wait_for_selector(f"[data-run][data-phase=playing]{which} .board:not(.is-locked) svg")
    return stored_run(page)["puzzle"]


def wait_for_acknowledgement(page, seq):
    expect(page.locator("[data-run]")).to_have_attribute("data-seq", str(seq))


def set_hidden(page, hidden):
    """Send the tab to the background, or bring it back, which a headless browser never does."""
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def press(locator):
    """Tap on a phone, click elsewhere."""
    locator.wait_for()  # The page that holds it may still be loading.
    if _has_touch(locator.page):
        locator.tap()
    else:
        locator.click()


def tap_twice(locator):
    """The server takes the first tap, and the second cancels its answer before that arrives."""
    page, taken = locator.page, []

    def lose_first_answer(route):
        if route.request.method != "POST" or taken:
            return route.fallback()
        cookies = page.context.cookies()
        taken.append(route.fetch(max_redirects=0))
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        return route.fulfill(status=204)

    page.route("**/*", lose_first_answer)
    with page.expect_response(lambda response: response.status == 204):
        press(locator)
    page.unroute("**/*")
    press(locator)


def spots_of(move):
    """What a player taps to make a move: two pegs, or the square on one side of the die."""
    return [f"start:{peg}" for peg in move] if move.isdigit() else [move]


def tap_spot(page, spot):
    """Tap a spot of the page's board where it is drawn, without waiting for any animation."""
    x, y = page.locator(f".board [data-spot='{spot}']:visible").evaluate(
        """(spot) => {
            spot.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = spot.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }"""
    )
    (page.touchscreen.tap if _has_touch(page) else page.mouse.click)(x, y)


def tap_moves(page, moves):
    for move in moves:
        for spot in spots_of(move):
            tap_spot(page, spot)


def solve_puzzle(page, game, number=None):
    """Tap out a best line for the puzzle in play, and wait until the server has it."""
    puzzle = wait_for_puzzle(page, number)
    playing = f"[data-phase=playing][data-number='{stored_run(page)['number']}']"
    tap_moves(page, solution(game, puzzle))
    page.wait_for_selector(playing, state="detached")


def next_puzzle(page):
    press(page.get_by_role("button", name="Next puzzle"))


def skip_puzzle(page):
    wait_for_puzzle(page)
    press(page.get_by_role("button", name="Skip", exact=True))


def resign(page):
    press(page.get_by_role("button", name="Resign"))
    press(page.get_by_role("button", name="End run"))


def play_run(page, game, solve=None):
    """Play a run from its first puzzle to its end. The page then leaves for the result.

    With lives it solves `solve` puzzles (2 unless given) and resigns; otherwise it solves all.
    """
    wait_for_puzzle(page, 1)
    total, has_lives = stored_run(page)["total"], rules_for(game).lives is not None
    count = solve if solve is not None else 2 if has_lives else total
    for number in range(1, count + 1):
        if number > 1 and not has_lives:
            next_puzzle(page)
        solve_puzzle(page, game, number)
    if count < total:
        resign(page)


def axe_violations(page, only=None):
    """What axe-core finds wrong with the page, by every rule or by `only` one."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))  # A script tag would break the page's CSP.
    return page.evaluate(
        """async (only) => {
            // Colours are judged once every fade has ended.
            for (const animation of document.getAnimations()) {
                if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
            }
            const { violations } = await axe.run({
                preload: false,
                resultTypes: ["violations"],
                ...(only && { runOnly: [only] }),
            });
            return violations.flatMap(({ id, nodes }) =>
                nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
        }""",
        only,
    )


def violations_in_either_theme(page):
    page.emulate_media(color_scheme="dark")
    in_the_dark = axe_violations(page, only="color-contrast")
    page.emulate_media(color_scheme="light")
    return in_the_dark + axe_violations(page)


def overflow(page):
    """How many pixels the page can scroll, sideways and down."""
    width, height = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    return width - page.viewport_size["width"], height - page.viewport_size["height"]


def small_targets(page):
    """The visible buttons and board spots that are too small for a finger."""
    return page.locator("button, .button, [data-spot]").evaluate_all(
        """(targets, smallest) => targets
            .filter((target) => target.checkVisibility() && !target.matches(".skip-link"))
            .filter((target) => {
                const { width, height } = target.getBoundingClientRect();
                return Math.round(Math.min(width, height)) < smallest;
            })
            .map((target) => target.outerHTML)""",
        SMALLEST_TARGET,
    )


def _has_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")
