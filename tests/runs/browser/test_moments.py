"""The celebration that a page includes, and the moments of the play screen."""

from django.template import engines
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.support.browser import axe_violations, overflow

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
