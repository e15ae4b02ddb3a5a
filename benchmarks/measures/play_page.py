"""The play page in Chromium at phone size: its cold weight, and what a tap costs on a slow CPU."""

import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from benchmarks.rig import Figure, Rig, percentile
from games.engine.rules import GAMES
from solvers.search import best_line

FRAME_MS = 16.7
SLOWDOWN = 4
TAP_GAP_MS = 250
PLAYABLE = "[data-phase=playing] .board:not(.is-locked) svg"

# A file is listed only once it has arrived, and play can begin before the fonts have.
BYTES_TRANSFERRED = """() => document.fonts.ready.then(() => ["navigation", "resource"]
    .flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0))"""

# A tap's cost is its handler plus the style, layout and paint of the frame that follows; the wait
# for that frame to begin is the display's. A message posted in a frame arrives once it is painted.
TIME_TAPS = """(event) => {
    window.costs = [];
    let began = 0;
    addEventListener(event, () => { began = performance.now(); }, true);
    addEventListener(event, () => {
        const handled = performance.now() - began;
        requestAnimationFrame(() => {
            const frameBegan = performance.now();
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => costs.push(handled + performance.now() - frameBegan);
            port2.postMessage(null);
        });
    });
}"""


def open_cold(browser: Browser, url: str, game: str) -> Page:
    """The page of a new practice run, with nothing in the browser's cache."""
    context = browser.new_context(
        base_url=url, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    )
    context.request.get("/")
    token = next(cookie["value"] for cookie in context.cookies() if cookie["name"] == "csrftoken")
    form: dict[str, str | float | bool] = {"mode": "practice", "csrfmiddlewaretoken": token}
    page = context.new_page()
    page.goto(context.request.post(f"/games/{game}/start", form=form).url)
    page.wait_for_selector(PLAYABLE)
    return page


def tap(page: Page, devtools: CDPSession, spot: str) -> None:
    """A finger's own events. Playwright's tap runs scripts in the page, and lifts at once."""
    # Finding the spot runs a script too, which must not fall in the frame of the last tap.
    page.wait_for_timeout(TAP_GAP_MS / 3)
    box = page.locator(f"[data-spot='{spot}']").bounding_box()
    assert box
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for kind, points in (("touchStart", [point]), ("touchEnd", [])):
        page.wait_for_timeout(TAP_GAP_MS / 3)
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def solve_by_tapping(page: Page, devtools: CDPSession, game: str) -> None:
    run_id = page.get_attribute("[data-run]", "data-run")
    puzzle = GAMES[game].solver.parse(page.request.get(f"/api/v1/runs/{run_id}").json()["puzzle"])
    for move in best_line(puzzle):
        for spot in [f"start:{peg}" for peg in move] if move.isdigit() else [move]:
            tap(page, devtools, spot)


def tap_costs(page: Page, game: str, taps: int) -> list[float]:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    # The die rolls as the finger lifts, since only then is a tap known to be no swipe.
    page.evaluate(TIME_TAPS, "pointerup" if game == "die" else "pointerdown")
    while True:
        solve_by_tapping(page, devtools, game)
        costs: list[float] = page.evaluate("costs")
        if len(costs) >= taps:
            return costs
        if GAMES[game].lives is None:
            page.get_by_role("button", name="Next puzzle").tap()
        page.wait_for_selector(PLAYABLE)


def measure(rig: Rig) -> Iterator[Figure]:
    url = f"http://127.0.0.1:{rig.product().port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for game in GAMES:
            page = open_cold(browser, url, game)
            weight = page.evaluate(BYTES_TRANSFERRED) / 1000
            yield Figure(
                f"{game}: the cold page, with fonts and headers", weight, "KB", at_most=100
            )
            costs = tap_costs(page, game, rig.scaled(60))
            what = f"{game}: a tap and its frame, CPU slowed {SLOWDOWN} times"
            yield Figure(f"{what}, median", percentile(costs, 0.5), "ms")
            yield Figure(f"{what}, 95%", percentile(costs, 0.95), "ms", at_most=FRAME_MS)
            page.context.close()
