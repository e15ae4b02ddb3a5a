"""A club's own page, served from a second origin, in Chromium."""

import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from games.accounts.actions.privacy import set_private
from games.dailies.actions.days import today
from games.leagues.actions import create_league, join_league
from games.leagues.embedding import set_embedding
from tests.support.browser import (
    axe_violations,
    button,
    overflow,
    press,
    sign_in,
    small_targets,
    violations_in_either_theme,
)
from tests.support.leaderboards import player_named, result

FETCH = """([url, options]) => fetch(url, options).then(
    (answer) => [answer.status, answer.headers.get("ETag")], () => ["blocked"])"""
SPILL = """(rows) => [rows.scrollWidth - rows.clientWidth, rows.scrollHeight - rows.clientHeight]"""


@pytest.fixture
def club(tmp_path):
    """Publishes some HTML, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

        def publish(html):
            head = '<!doctype html><meta name="viewport" content="width=device-width">'
            (tmp_path / "index.html").write_text(f'{head}<body style="margin:0">{html}')
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


def test_a_script_makes_public_reads_and_nothing_else(page, site, club):
    sign_in(page, result("Ada", 5))
    page.goto(club("Our club"))

    def fetched(route, **options):
        return page.evaluate(FETCH, [site.url + route, options])

    board = "/api/v1/leaderboards/tower/best"
    status, etag = fetched(board)
    assert (status, fetched(board, headers={"If-None-Match": etag})[0]) == (200, 304)
    readable = ("/api/v1/players/Ada", "/api/v1/players/Nobody", "/feeds/winners.atom")
    assert [fetched(route)[0] for route in readable] == [200, 404, 200]
    assert [
        fetched("/api/v1/players/Ada/runs", credentials="include"),
        fetched("/api/v1/players/Ada/runs", headers={"Authorization": "Bearer x"}),
        fetched("/api/v1/me"),
        fetched("/api/v1/guests", method="POST", headers={"Content-Type": "application/json"}),
        fetched("/leaderboards/tower/today"),
    ] == [["blocked"]] * 5


def test_an_owner_pastes_a_board_that_keeps_itself_true(new_page, site, clock, club):
    league = create_league(result("Olga", 5), "W" * 40)
    for name, score in (("W" * 20, 1234), ("Hermit", 4)):
        join_league(league, result(name, score, time_ms=754_321))
    set_private(player_named("Hermit"), True)
    owner = new_page()
    sign_in(owner, player_named("Olga"))
    owner.goto(f"/leagues/{league.pk}/leaderboards/tower/today")
    press(owner.get_by_text("Put this board on your own site"))
    press(button(owner, "Turn on embedding"))
    owner.get_by_label("Theme").select_option("dark")
    owner.get_by_label("Rows").select_option("3")
    expect(owner.frame_locator("iframe").locator("tbody tr")).to_have_count(3)
    assert (axe_violations(owner), small_targets(owner), overflow(owner)[0]) == ([], [], 0)

    page = new_page(viewport={"width": 280, "height": 640})
    page.clock.install()
    page.goto(club(owner.get_by_label("Paste this").input_value()))
    frame = page.frame_locator("iframe")
    expect(frame.locator("tbody th")).to_have_text(["W" * 20, "Olga", "A private player"])
    assert frame.locator("[data-part=rows]").evaluate(SPILL) == [0, 0]
    for part in ("html", "main"):
        expect(frame.locator(part)).to_have_css("background-color", "rgb(26, 23, 46)")
    assert page.context.cookies() == []
    owner.goto(page.locator("iframe").get_attribute("src").partition("?")[0])
    assert violations_in_either_theme(owner) == []

    join_league(league, result("Newcomer", 2000))
    page.clock.fast_forward(31_000)
    with page.expect_popup() as opened:
        press(frame.get_by_role("link", name="Newcomer"))
    expect(opened.value).to_have_url(f"{site.url}/players/Newcomer?game=tower")
    opened.value.close()

    page.context.set_offline(True)
    page.clock.fast_forward(31_000)
    expect(frame.get_by_text("Not up to date")).to_be_visible()
    page.context.set_offline(False)
    clock.move_to(today("tower").ends_at + timedelta(seconds=1))
    page.clock.fast_forward(31_000)
    expect(frame.locator("main")).to_contain_text("Sat 26 Dec 2026")
    expect(frame.get_by_text("No one yet")).to_be_visible()

    set_embedding(league, False)
    page.clock.fast_forward(31_000)
    expect(frame.get_by_text("This board is no longer shared.")).to_be_visible()
