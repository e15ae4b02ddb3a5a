"""What holds for the pages as a whole: fit, weight, accessibility and secrecy."""

import gzip
import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.runs.models import Run
from tests.support import rooms
from tests.support.browser import (
    button,
    overflow,
    part,
    press,
    sign_in,
    skip_puzzle,
    small_targets,
    solve_puzzle,
    start,
    tap_moves,
    violations_in_either_theme,
    wait_for_puzzle,
)
from tests.support.play import account, play_daily, solution
from tests.support.server import eventually

LESSONS = {
    "tower": [["02"], ["20", "10"], ["02", "01", "20"]],
    "die": ["E", "EES", "ENWWWS"],
}


def console_errors(page):
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    return errors


@pytest.mark.parametrize("game", LESSONS)
def test_the_play_page_fits_a_phone_either_way_up(page, game):
    errors = console_errors(page)
    start(page, game)
    for width, height in [(360, 640), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        assert overflow(page) == (0, 0)
        assert small_targets(page) == []
        for name in ("board", "par", "moves", "hint"):
            expect(part(page, name)).to_be_in_viewport(ratio=1)
    assert errors == []


def test_axe_finds_nothing_while_playing(page):
    start(page, "die")
    assert violations_in_either_theme(page) == []
    start(page, "tower")
    assert violations_in_either_theme(page) == []
    skip_puzzle(page)
    expect(part(page, "verdict")).to_be_visible()
    assert violations_in_either_theme(page) == []
    press(page.get_by_role("button", name="Resign"))
    assert violations_in_either_theme(page) == []
    page.goto("/")
    assert violations_in_either_theme(page) == []


def test_the_other_pages_are_accessible_and_fit_a_phone(page):
    errors = console_errors(page)
    for path in ("/", "/how-to-play", "/games/tower/lesson", "/games/die/lesson", "/offline"):
        page.goto(path, wait_until="networkidle")
        assert violations_in_either_theme(page) == [], path
        assert overflow(page)[0] == 0, path
        assert small_targets(page) == [], path
    assert errors == []


def test_both_dailies_are_on_a_phones_first_screen_and_the_menu_opens(page):
    page.goto("/")
    for name in ("Play Tower", "Play Die"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    press(page.get_by_role("button", name="Menu"))
    press(page.get_by_role("navigation", name="Site").get_by_role("link", name="How to play"))
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play")


def test_the_menu_closes_on_escape_and_on_a_tap_elsewhere(page):
    page.goto("/how-to-play")
    button, menu = page.get_by_role("button", name="Menu"), page.locator("#site-menu")
    for dismiss in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 300)):
        expect(menu).to_be_hidden()
        press(button)
        expect(menu).to_be_in_viewport(ratio=1)
        expect(button).to_have_attribute("aria-expanded", "true")
        assert violations_in_either_theme(page) == []
        dismiss()
        expect(button).to_have_attribute("aria-expanded", "false")
    expect(menu).to_be_hidden()


@pytest.mark.parametrize("game", LESSONS)
def test_the_play_page_weighs_under_100_kb_compressed(page, game):
    start(page, game)
    urls = set()
    page.on("request", lambda request: urls.add(request.url.split("#")[0]))
    page.reload()
    wait_for_puzzle(page)
    assert any(url.endswith(f"{game}/view.js") for url in urls)
    assert sum(url.endswith(".woff2") for url in urls) == 2
    assert sum(len(gzip.compress(page.request.get(url).body())) for url in urls) <= 100_000


@pytest.mark.parametrize("game", LESSONS)
def test_nothing_that_reaches_the_page_holds_a_secret(page, record_frames, game):
    _, frames = record_frames(page)
    urls = set()
    page.on("request", lambda request: request.method == "GET" and urls.add(request.url))
    start(page, game)
    solve_puzzle(page, game, 1)

    seen = json.dumps(frames) + page.content()
    seen += "".join(page.request.get(url).body().decode(errors="replace") for url in urls)
    seen = "".join(seen.replace("&quot;", '"').split())
    run = Run.objects.get()

    def shows(puzzle):
        return compact(puzzle)[1:-1] in seen

    assert shows(next(f["run"]["puzzle"] for f in frames if f.get("run", {}).get("puzzle")))
    assert run.puzzle_set.seed not in seen
    assert not any(map(shows, run.puzzle_set.puzzles[run.number :]))
    assert compact(solution(game, run.puzzle_set.puzzles[-1])) not in seen


def compact(value):
    return json.dumps(value, separators=(",", ":"))


@pytest.mark.parametrize("game", LESSONS)
def test_a_lesson_leads_to_the_daily_without_having_started_it(page, game):
    page.goto("/")
    press(page.get_by_role("region", name=game).get_by_role("link", name="Learn first"))
    for step, line in enumerate(LESSONS[game]):
        if step:
            press(page.get_by_role("button", name="Next"))
        expect(part(page, "count")).to_contain_text(f"Par {len(line)}")
        tap_moves(page, line)
    expect(part(page, "title")).to_have_text("You are ready")
    assert not Run.objects.exists()

    press(page.get_by_role("button", name="Play today’s"))
    wait_for_puzzle(page, 1)
    assert Run.objects.get().counting


def test_a_lesson_can_be_failed_tried_again_and_skipped(page):
    page.goto("/games/tower/lesson")
    tap_moves(page, ["01"])
    expect(part(page, "title")).to_have_text("Out of moves")
    press(page.get_by_role("button", name="Try again"))
    expect(part(page, "count")).to_contain_text("Moves 0")
    press(page.get_by_role("button", name="Skip to daily"))
    wait_for_puzzle(page, 1)


def home_with_service_worker(new_page):
    page = new_page(service_workers="allow")
    page.goto("/")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    for game in ("tower", "die"):
        expect(page.locator(f".daily__picture [data-game={game}] > svg")).to_be_visible()
    return page


def test_the_site_says_when_it_is_offline_even_after_a_reload(new_page):
    page = home_with_service_worker(new_page)
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline")).to_be_visible()

    page.reload()
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()

    page.context.set_offline(False)
    press(page.get_by_role("link", name="Try again"))
    expect(page.get_by_role("button", name="Play Tower")).to_be_visible()

    press(page.locator(".languages summary"))
    press(page.get_by_role("button", name="Deutsch"))
    kept_language = """async () =>
        (await caches.match("/offline", { ignoreVary: true })).headers.get("Content-Language")"""
    expect(page.locator("html")).to_have_attribute("lang", "de")
    eventually(lambda: page.evaluate(kept_language) == "de")
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("h1")).to_have_text("Du bist offline")


def test_the_clock_has_a_row_of_its_own(page):
    start(page, "tower")
    row, seconds = (
        part(page, "clock").bounding_box(),
        page.locator(".clock__seconds").bounding_box(),
    )
    assert row["height"] >= seconds["height"]


def test_the_site_can_be_installed(page):
    page.goto("/")
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # As every test's page is.


def test_a_lesson_taken_from_a_room_leads_back_to_it(page, site):
    code, _ = rooms.open_room(site.api, ["Ada"])
    page.goto(f"/races/{code}")
    press(page.get_by_role("link", name="Learn it first"))
    for step, line in enumerate(LESSONS["tower"]):
        if step:
            press(button(page, "Next"))
        tap_moves(page, line)
    press(page.get_by_role("link", name="Go back and play"))
    expect(button(page, "Join the race")).to_be_visible()
    assert not Run.objects.exists()


def test_a_button_pressed_offline_leads_back_to_its_page(new_page):
    page = home_with_service_worker(new_page)
    page.goto("/races")
    page.context.set_offline(True)
    press(button(page, "Quick match").first)
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()

    page.context.set_offline(False)
    press(page.get_by_role("link", name="Try again"))
    expect(page.get_by_role("heading", name="Races")).to_be_visible()


@pytest.mark.parametrize("passing", ["awake", "asleep"])
def test_home_left_open_follows_midnight_and_the_close(site, page, clock, passing):
    run = play_daily(account("Ada"), "die", solve=1, resign=False)
    sign_in(page, run.player)
    clock.move_to(run.day.ends_at - timedelta(minutes=2))
    page.clock.install()
    page.clock.set_fixed_time(0)
    page.goto("/", wait_until="networkidle")
    expect(page.get_by_text("In progress")).to_be_visible()

    def let_pass(minutes):
        clock.shift(timedelta(minutes=minutes))
        # Each way moves only one of the page's two clocks, the date or the count.
        if passing == "asleep":
            page.clock.set_fixed_time(page.evaluate("Date.now() / 1000") + minutes * 60)
        page.clock.fast_forward(6000 if passing == "asleep" else minutes * 60_000)

    let_pass(3)
    expect(button(page, "Play Die")).to_be_visible()
    row = page.get_by_role("list", name="Unfinished runs").get_by_role("listitem")
    expect(row).to_contain_text("Closes soon")
    expect(page.locator(".card--rows")).to_have_css("padding-left", "20px")
    let_pass(30)
    expect(page.get_by_text("full review is ready, with")).to_be_visible()
    expect(row).to_have_count(0)
