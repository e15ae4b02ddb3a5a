"""The play page on a bad day: reloads, outages, distance and other tabs."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from playwright.sync_api import expect

from games.runs.models import Run
from games.web.sockets.allowance import Allowance
from tests.support.browser import (
    next_puzzle,
    part,
    press,
    sign_in,
    start,
    stored_run,
    tap_moves,
    wait_for_acknowledgement,
    wait_for_puzzle,
)
from tests.support.play import account, detour, solution


def seconds_shown(page):
    return int(page.get_by_role("timer").inner_text().split()[0])


def begin_die(page):
    start(page, "die")
    return solution("die", wait_for_puzzle(page))


def resign(page):
    press(page.locator("[data-action=ask-resign]").first)
    press(page.locator("[data-action=resign]"))


def go_offline(page):
    page.context.set_offline(True)
    expect(part(page, "trouble")).to_contain_text("No connection")


def lose_frames(page, condition="true"):
    """Until the next reload, lose each outgoing `frame` that meets a condition in JavaScript."""
    page.evaluate(
        f"""() => {{
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {{
                const frame = JSON.parse(text);
                if (!({condition})) send.call(this, text);
            }};
        }}"""
    )


def stored_commands(page):
    return page.evaluate(
        """() => Object.keys(sessionStorage)
            .filter((key) => key.startsWith("fewest:outbox:"))
            .flatMap((key) => JSON.parse(sessionStorage[key]).map(({ command }) => command))"""
    )


def events_at_the_end(page):
    page.wait_for_url("**/result")
    assert stored_commands(page) == []
    return [event.kind for event in Run.objects.get().events()]


def test_a_reload_keeps_the_puzzle_the_moves_and_the_deadline(page, clock):
    start(page, "tower")
    puzzle = wait_for_puzzle(page)
    first, last = solution("tower", puzzle)
    deadline = Run.objects.get().due_ms
    at_start = page.locator(".board__description").text_content()
    tap_moves(page, [first])
    expect(page.locator(".board__description")).not_to_have_text(at_start)
    position = page.locator(".board__description").text_content()
    clock.shift(timedelta(seconds=10))

    page.reload()

    assert wait_for_puzzle(page, 1) == puzzle
    expect(page.locator(".board__description")).to_have_text(position)
    assert seconds_shown(page) <= 35
    assert Run.objects.get().due_ms == deadline
    tap_moves(page, [last])
    wait_for_puzzle(page, 2)
    assert stored_run(page)["score"] == 2


def test_moves_made_offline_are_shown_at_once_and_sent_on_reconnect(page):
    line = begin_die(page)
    page.context.set_offline(True)
    expect(part(page, "trouble")).to_contain_text("No connection")

    tap_moves(page, line[:5])
    expect(part(page, "moves")).to_have_text("5")
    assert Run.objects.get().seq == 1

    page.context.set_offline(False)
    wait_for_acknowledgement(page, 6)
    assert stored_run(page)["moves"] == line[:5]
    expect(part(page, "trouble")).to_be_empty()


def test_a_connection_that_dies_silently_is_replaced(distant_page, relay):
    line = begin_die(distant_page)
    relay.go_silent()
    tap_moves(distant_page, line[:3])
    wait_for_acknowledgement(distant_page, 4)
    assert list(Run.objects.get().live().state.attempt.moves) == line[:3]


def test_unsent_moves_survive_a_reload(page):
    line = begin_die(page)
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    tap_moves(page, line[:3])
    page.reload()
    wait_for_acknowledgement(page, 4)
    assert stored_run(page)["moves"] == line[:3]


def test_moves_made_offline_never_land_on_the_puzzle_after_a_timeout(page, clock):
    start(page, "tower")
    line = solution("tower", wait_for_puzzle(page))
    page.context.set_offline(True)
    expect(part(page, "trouble")).to_contain_text("No connection")
    tap_moves(page, line)
    clock.shift(timedelta(minutes=1))

    page.context.set_offline(False)

    expect(part(page, "verdict")).to_contain_text("Out of time")
    expect(part(page, "score")).to_have_text("0")
    next_puzzle(page)
    wait_for_puzzle(page, 2)
    assert (stored_run(page)["moves"], stored_run(page)["lives"]) == ([], 2)


def test_a_move_that_meets_a_timeout_is_taken_back_and_play_goes_on(page, clock, record_frames):
    sent, received = record_frames(page)
    start(page, "tower")
    there, _ = detour("tower", wait_for_puzzle(page))
    clock.shift(timedelta(minutes=1))
    tap_moves(page, [there])

    expect(part(page, "verdict")).to_contain_text("Out of time")
    next_puzzle(page)
    wait_for_puzzle(page, 2)
    expect(part(page, "moves")).to_have_text("0")
    assert [frame["code"] for frame in received if frame["type"] == "error"] == ["conflict"]
    assert {"type": "sync"} in sent


def test_resigning_behind_a_move_that_met_a_timeout_still_ends_the_run(page, clock):
    start(page, "tower")
    there, _ = detour("tower", wait_for_puzzle(page))
    page.context.set_offline(True)
    expect(part(page, "trouble")).to_contain_text("No connection")
    tap_moves(page, [there])
    press(page.locator("[data-action=ask-resign]").first)
    press(page.locator("[data-action=resign]"))
    clock.shift(timedelta(minutes=1))

    page.context.set_offline(False)

    page.wait_for_url("**/result")
    assert [event.kind for event in Run.objects.get().events()] == ["next", "timeout", "resign"]


@pytest.mark.parametrize("moves", [0, 1, 2])
def test_a_resign_that_meets_a_timeout_survives_a_reload(page, clock, moves):
    start(page, "tower")
    line = detour("tower", wait_for_puzzle(page))
    lose_frames(page)
    tap_moves(page, line[:moves])
    resign(page)
    clock.shift(timedelta(minutes=1))

    page.reload()

    assert events_at_the_end(page) == ["next", "timeout", "resign"]


def test_a_resign_that_meets_a_timeout_is_sent_again_on_the_same_socket(page, clock):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    start(page, "tower")
    clock.shift(timedelta(minutes=1))

    resign(page)

    assert events_at_the_end(page) == ["next", "timeout", "resign"]
    assert len(sockets) == 1


def test_a_resign_that_was_refused_survives_a_reload(page, clock):
    start(page, "tower")
    lose_frames(page, "frame.type === 'sync' || frame.seq > 2")
    clock.shift(timedelta(minutes=1))
    with page.expect_console_message(lambda message: message.text == "sync"):
        lose_frames(page, "frame.type === 'sync' && console.log('sync')")
        resign(page)
    assert stored_commands(page) == [{"type": "resign", "seq": 3}]

    page.reload()

    assert events_at_the_end(page) == ["next", "timeout", "resign"]


def test_a_resign_behind_a_solution_ends_the_run(page):
    start(page, "tower")
    line = solution("tower", wait_for_puzzle(page))
    go_offline(page)
    tap_moves(page, line)
    resign(page)
    resign(page)
    assert [command["type"] for command in stored_commands(page)] == ["move", "move", "resign"]

    page.context.set_offline(False)

    assert events_at_the_end(page) == ["next", "move", "move", "resign"]


@pytest.mark.parametrize("reloads", [False, True])
def test_a_resign_is_forgotten_if_the_day_closes_first(page, clock, reloads):
    start(page, "tower")
    lose_frames(page) if reloads else go_offline(page)
    resign(page)
    clock.shift(timedelta(days=2))

    page.reload() if reloads else page.context.set_offline(False)

    assert "resign" not in events_at_the_end(page)


def test_a_waiting_resign_is_forgotten_when_a_newer_tab_takes_the_run(page):
    line = begin_die(page)
    lose_frames(page, "frame.type === 'resign'")
    resign(page)
    page.context.new_page().goto(page.url)
    expect(part(page, "verdict")).to_contain_text("Play moved elsewhere")
    assert stored_commands(page) == []

    page.reload()

    wait_for_puzzle(page)
    tap_moves(page, line[:1])
    wait_for_acknowledgement(page, 2)
    assert stored_run(page)["moves"] == line[:1]


@pytest.mark.parametrize("moves_elsewhere", [1, 2])
def test_a_resign_made_offline_is_forgotten_if_play_went_on_elsewhere(
    page, new_page, moves_elsewhere
):
    line = begin_die(page)
    go_offline(page)
    resign(page)
    other = new_page(storage_state={"cookies": page.context.cookies()})
    other.goto(page.url)
    wait_for_puzzle(other)
    tap_moves(other, line[:moves_elsewhere])
    wait_for_acknowledgement(other, 1 + moves_elsewhere)

    page.context.set_offline(False)

    press(page.get_by_role("button", name="Play here"))
    wait_for_acknowledgement(page, 1 + moves_elsewhere)
    assert stored_commands(page) == []
    tap_moves(page, [line[moves_elsewhere]])
    wait_for_acknowledgement(page, 2 + moves_elsewhere)
    assert stored_run(page)["phase"] == "playing"


def test_the_older_tab_says_that_play_moved_and_takes_it_back(page):
    line = begin_die(page)
    newer = page.context.new_page()
    newer.goto(page.url)
    wait_for_puzzle(newer)
    tap_moves(newer, line[:2])
    wait_for_acknowledgement(newer, 3)
    expect(part(page, "verdict")).to_contain_text("Play moved elsewhere")

    press(page.get_by_role("button", name="Play here"))

    expect(part(page, "moves")).to_have_text("2")
    expect(part(newer, "verdict")).to_contain_text("Play moved elsewhere")
    tap_moves(page, line[2:3])
    wait_for_acknowledgement(page, 4)
    assert Run.objects.count() == 1


def test_resigning_in_a_tab_that_has_lost_the_run_does_not_end_it_later(page):
    line = begin_die(page)
    newer = page.context.new_page()
    newer.goto(page.url)
    expect(part(page, "verdict")).to_contain_text("Play moved elsewhere")
    press(page.locator("[data-action=ask-resign]").first)
    press(page.locator("[data-action=resign]"))

    press(page.get_by_role("button", name="Play here"))

    wait_for_puzzle(page)
    tap_moves(page, line[:1])
    wait_for_acknowledgement(page, 2)
    assert stored_run(page)["moves"] == line[:1]


def test_a_distant_player_gets_the_first_round_trip_back(distant_page, relay, record_frames):
    sent, _ = record_frames(distant_page)
    relay.delay = 0.15
    start(distant_page, "tower")
    assert sent[0]["type"] == "pong"
    assert 300 <= stored_run(distant_page)["credit_ms"] <= 400
    assert seconds_shown(distant_page) <= 45


def test_moves_are_sent_without_waiting_for_answers(distant_page, relay, record_frames):
    sent, _ = record_frames(distant_page)
    line = begin_die(distant_page)
    relay.delay = 600
    distant_page.evaluate(
        """(line) => line.forEach((move) => document.querySelector(`[data-spot=${move}]`)
            .dispatchEvent(new PointerEvent("pointerdown", { bubbles: true })))""",
        line[:6],
    )
    expect(part(distant_page, "moves")).to_have_text("6")
    moves = [(frame["seq"], frame["move"]) for frame in sent if frame["type"] == "move"]
    assert moves == list(enumerate(line[:6], 2))
    assert Run.objects.get().seq == 1


def test_the_page_says_so_while_storage_is_away_and_loses_nothing(page, monkeypatch):
    def refuse(*_):
        raise OperationalError("The database is away.")

    line = begin_die(page)
    with monkeypatch.context() as outage:
        outage.setattr(CursorWrapper, "execute", refuse)
        tap_moves(page, line[:3])
        expect(part(page, "trouble")).to_contain_text("cannot save moves")
        wait_for_acknowledgement(page, 1)

    wait_for_acknowledgement(page, 4)
    assert stored_run(page)["moves"] == line[:3]
    expect(part(page, "trouble")).to_be_empty()


def test_a_page_closed_for_too_many_messages_resends_its_moves(page, settings, monkeypatch):
    settings.FEWEST_RATE_LIMITS = True
    line = begin_die(page)
    with monkeypatch.context() as exhausted:
        exhausted.setattr(Allowance, "spend", lambda _: False)
        tap_moves(page, line[:2])
        page.wait_for_selector("[data-status=throttled]")
    wait_for_acknowledgement(page, 3)


def test_signing_out_elsewhere_stops_play_and_offers_to_sign_in(page):
    sign_in(page, account("Ada"))
    begin_die(page)
    csrf = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    assert page.request.delete("/api/v1/sessions/current", headers={"X-CSRFToken": csrf}).ok
    expect(part(page, "verdict")).to_contain_text("You are signed out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_sign_out_that_was_missed_is_noticed_and_a_guest_is_not_told_to_sign_in(page):
    begin_die(page)
    page.context.set_offline(True)
    expect(part(page, "trouble")).to_contain_text("No connection")
    page.context.clear_cookies()
    page.context.set_offline(False)
    expect(part(page, "verdict")).to_contain_text("The player has changed")
    expect(page.get_by_role("link", name="Sign in")).to_have_count(0)
