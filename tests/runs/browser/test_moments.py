"""The celebration that a page includes, and the moments of the play screen."""

from django.template import engines
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.runs.actions.starting import start_practice
from tests.runs.browser.test_input import type_moves
from tests.support.browser import (
    axe_violations,
    next_puzzle,
    overflow,
    part,
    sign_in,
    skip_puzzle,
    solve_puzzle,
    start,
    violations_in_either_theme,
    wait_for_puzzle,
)
from tests.support.play import account, detour, play, play_daily, solution

CARD = """{% extends "runs/results/result.html" %}{% block content %}
<section class="card stack result__card" aria-label="Your result">
  {% include "runs/_moment.html" with moment=moment key=key %}
  <div class="result__score"><h1><span class="result__figure">108</span> Score</h1></div>
  <p class="center" data-moment-mark>A mark as wide as the card</p>
  <a class="button" href="/offline">Go on</a>
</section>{% endblock %}"""

NOTE_TONES = """
    localStorage.setItem("fewest:sound", "true");
    window.tones = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
        tones.push(this.frequency.value);
        start.call(this, at);
    };
    performance.now = () => 0;  // On a busy machine, a late sound would be left out.
"""

SEEK = """(ms) => document.getAnimations().forEach((animation) => {
    animation.pause();
    animation.currentTime = ms;
})"""


def serve_cards(page):
    """Makes `/card/MOMENT/KEY` a page that includes the partial, under the site's own policy."""
    policy = page.request.get("/offline").headers["content-security-policy"]

    def answer(route):
        moment, key = route.request.url.split("/")[-2:]
        body = engines["django"].from_string(CARD).render({"moment": moment, "key": key})
        route.fulfill(
            body=body, content_type="text/html", headers={"Content-Security-Policy": policy}
        )

    page.route("**/card/**", answer)


def test_no_moment_renders_nothing():
    assert render_to_string("runs/_moment.html", {"moment": "", "key": "a"}).strip() == ""


def test_each_moment_has_its_own_look_and_tune_once_and_stays_out_of_the_way(page):
    serve_cards(page)
    page.add_init_script(NOTE_TONES)
    page.goto("/card//plain")
    card, link = page.locator(".card"), page.get_by_role("link", name="Go on")
    plain = card.bounding_box(), link.bounding_box(), card.inner_text(), overflow(page)
    link.tap()
    page.wait_for_url("/offline")

    shapes, tunes = {}, {}
    for moment in ("best", "medal", "promotion", "perfect"):
        page.evaluate("(path) => { location.href = path; }", f"/card/{moment}/{moment}")
        page.wait_for_selector(f"[data-moment={moment}]:not([hidden])")
        shapes[moment] = page.locator(".moment__piece").evaluate_all(
            "(pieces) => pieces.map((piece) => piece.className)"
        )
        for ms in (300, 700, 1200):
            page.evaluate(SEEK, ms)
            now = card.bounding_box(), link.bounding_box(), card.inner_text(), overflow(page)
            assert now == plain, moment
        link.tap(trial=True)
        page.wait_for_function("() => tones.length")
        tunes[moment] = tuple(page.evaluate("tones"))
    assert len({frozenset(each) for each in shapes.values()}) == len(set(tunes.values())) == 4
    assert max(shapes, key=lambda moment: len(shapes[moment])) == "perfect"
    assert max(tunes, key=lambda moment: len(tunes[moment])) == "perfect"
    assert axe_violations(page) == []
    expect(page.locator(".moment__piece")).to_have_count(0)

    for again in (page.reload, page.go_back):
        again()
        expect(page.locator(".moment")).to_be_hidden()
        assert page.evaluate("[tones, document.getAnimations().length]") == [[], 0]

    page.emulate_media(reduced_motion="reduce")
    page.goto("/card/perfect/another")
    expect(page.locator(".moment")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0


def test_passing_ones_best_and_the_last_life_each_have_their_moment_once(page):
    sign_in(page, play_daily(account("Ada"), solve=1).player)
    page.add_init_script(NOTE_TONES)
    start(page, "tower", "practice")
    heading, badge = page.get_by_role("heading", level=1), page.locator("[data-badge]:visible")
    expect(heading).to_have_text("Tower Practice · Puzzle 1")
    expect(part(page, "gap")).to_have_text("3 to go")

    solve_puzzle(page, "tower", 1)
    expect(part(page, "gap")).to_have_text("1 to go")
    plain = set(page.evaluate("tones.splice(0)"))
    solve_puzzle(page, "tower", 2)
    expect(page.get_by_role("log")).to_contain_text("New best")
    expect(page.locator(".to-beat")).to_have_text(
        "Best 4 New!", use_inner_text=True, ignore_case=True
    )
    assert set(page.evaluate("tones")) > plain

    wait_for_puzzle(page, 3)
    skip_puzzle(page)
    expect(part(page, "detail")).to_have_text("2 lives left")
    expect(badge).to_have_count(0)
    next_puzzle(page)
    skip_puzzle(page)
    expect(badge).to_have_text("Last life")
    page.evaluate(SEEK, 650)
    assert overflow(page) == (0, 0)
    assert violations_in_either_theme(page) == []

    page.reload()
    expect(part(page, "detail")).to_have_text("1 life left")
    expect(part(page, "gap")).to_have_text("New!")
    assert (badge.count(), page.evaluate("tones")) == (0, [])


def test_where_lower_wins_a_best_is_passed_only_by_finishing(page):
    ada = play_daily(account("Ada"), "die", solve=5, detours=2).player
    run = play(start_practice(ada, "die"), solve=4, resign=False)
    sign_in(page, ada)
    page.goto(f"/runs/{run.id}/play")
    expect(part(page, "gap")).to_have_text("3 spare")
    next_puzzle(page)
    puzzle = wait_for_puzzle(page, 5)
    expect(part(page, "number")).to_have_text("5/5")
    line = detour("die", puzzle) + solution("die", puzzle)
    type_moves(page, line[:-1])
    expect(part(page, "gap")).to_have_text("2 spare")
    page.route("**/result", lambda route: route.fulfill(status=204))  # The page stays to be read.
    type_moves(page, line[-1:])
    expect(page.locator("[data-badge=passed]")).to_be_visible()
    expect(part(page, "best")).to_have_text("2")
