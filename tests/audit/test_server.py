"""The audit meets a broken or hostile site with a clear message, never a traceback."""

import socket

import pytest

from tests.audit.conftest import DATE, audit

DAY, RUNS, BOARD = f"days/{DATE}", "/runs", f"tower/{DATE}"
JUNK = [None, True, -1, "x\x1b[2J", [[]]]


def nested(depth):
    return b"[" * depth + b"]" * depth


BROKEN = [
    (DAY, lambda _: (200, {}, b"<html>"), "did not answer with a JSON object"),
    (DAY, lambda _: (200, {}, nested(100_000)), "did not answer with a JSON object"),
    (DAY, lambda _: (200, {"Content-Encoding": "gzip"}, b"\xff"), "not answer with a JSON object"),
    (DAY, lambda _: (200, {"Content-Length": 99}, b"{"), "Could not read"),
    (DAY, lambda _: (502, {}, b"\xff"), "answered 502: Bad Gateway"),
    (DAY, lambda _: (503, {}, {"message": "Away."}), "answered 503: Away."),
    (DAY, lambda _: (302, {"Location": "/moved"}, b""), "a redirect to /moved"),
    (DAY, lambda _: (429, {"Retry-After": 0}, b""), "answered 429"),
    (DAY, lambda day: day.update(day="2026-12-24"), "sent the day 2026-12-24"),
    (DAY, lambda _: (200, {}, b"[]"), "a JSON object: Expected `object`, got `array`"),
    (DAY, lambda _: (503, {}, {"message": 7}), "answered 503: Service Unavailable"),
    (
        DAY,
        lambda day: day.update(seed=None),
        "a day that is malformed: Expected `str`, got `null` - at `$.seed`",
    ),
    (RUNS, lambda page: page.update(next=7), "Expected `str | null`, got `int` - at `$.next`"),
    (RUNS, lambda page: page.update(results={}), "got `object` - at `$.results`"),
    (BOARD, lambda page: page.update(count=True), "Expected `int`, got `bool` - at `$.count`"),
    (DAY, lambda day: day.update(closes_at="2026-12-26T00:30"), "for an instant"),
    (DAY, lambda day: day.update(generator="tower-9"), "Unknown Tower generator"),
    (DAY, lambda day: day.update(puzzles=[]), "cannot have 0 puzzles"),
    (DAY, lambda day: day.update(puzzles=day["puzzles"][:59]), "Puzzle 60, which the seed"),
    (DAY, lambda day: day["puzzles"][2].update(goal=7), "Puzzle 3 is not a puzzle"),
    (DAY, lambda day: day["puzzles"][2].update(par="3"), "Puzzle 3 has no whole number"),
    (RUNS, lambda page: page.update(next="?after=" + "0" * 20), "never end"),
    (RUNS, lambda page: page.update(results=[], next="?limit=1"), "never end"),
    (RUNS, lambda page: page["results"][0].update(log="n1 zap"), "its log cannot be read"),
    (RUNS, lambda page: page["results"][0].update(log="n1 m1"), "The game has no such move"),
    (RUNS, lambda page: page["results"][0].update(log_version=2), "this release cannot read"),
    (RUNS, lambda page: page["results"].append(page["results"][0]), "second ranked run"),
    (BOARD, lambda page: page.update(count=4), "counts 4 rows, but lists 3"),
    (BOARD, lambda page: page.update(next="?\0"), "Could not read"),
]


def test_each_broken_answer_is_named(runs, stand_in):
    for route, alter, cause in BROKEN:
        passed, printed = audit(stand_in(route, alter))
        assert not passed, cause
        assert cause in printed


@pytest.mark.parametrize(
    ("route", "record", "fields"),
    [
        (DAY, lambda day: day, "opens_at commitment seed generator puzzles"),
        (DAY, lambda day: day["puzzles"][0], "heights par"),
        (RUNS, lambda page: page["results"][0], "id begins_at score log"),
        (BOARD, lambda page: page["results"][0], "rank name time_ms run"),
        (BOARD, lambda page: page, "count results"),
    ],
)
def test_junk_in_a_field_fails_without_reaching_the_terminal(runs, stand_in, route, record, fields):
    for field in fields.split():
        for junk in JUNK:
            change = {field: junk}
            passed, printed = audit(stand_in(route, lambda sent, c=change: record(sent).update(c)))
            assert not passed, change
            assert "\x1b" not in printed


def test_unknown_fields_are_ignored(runs, stand_in):
    assert audit(stand_in(RUNS, lambda page: page["results"][0].update(mood="calm")))[0]


def test_a_next_link_cannot_lead_away_from_the_route(runs, stand_in):
    def lead_away(page):
        if len(page["results"]) == 3:
            first = page["results"][0]
            page.update(results=[first], next=f"/elsewhere?after={first['id']}")

    passed, printed = audit(stand_in(RUNS, lead_away))
    assert passed, printed


def test_a_rate_limit_is_waited_out(runs, stand_in):
    refusals = [None, (429, {"Retry-After": 0}, b"")]
    assert audit(stand_in(DAY, lambda _: refusals.pop()))[0]
    assert not refusals


def test_an_endless_answer_is_cut_off(runs, stand_in, monkeypatch):
    monkeypatch.setattr("games.audit.server.MAX_ANSWER_BYTES", 10_000)
    assert "too long" in audit(stand_in(DAY, lambda _: (200, {}, b" " * 20_000)))[1]


def test_a_site_that_is_down_is_named():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        assert "Could not read" in audit(f"http://127.0.0.1:{unanswered.getsockname()[1]}")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "There is no such game"),
        (["tower", "today"], "YYYY-MM-DD"),
        (["tower", "2020-01-01"], "answered 404: There was no Tower daily on 2020-01-01"),
        (["tower", DATE, "--commitment", "abc"], "64 hex digits"),
    ],
)
def test_a_bad_argument_is_named(site, arguments, cause):
    assert cause in audit(site.url, *arguments)[1]


@pytest.mark.parametrize("url", ["", "tower", "http://", "http://127.0.0.1:port", "file:///"])
def test_what_is_not_an_address_is_refused(url):
    assert "is not a site's address" in audit(url)[1]
