"""Dragging and swiping. Every move costs, so most of this is about the moves that are not made."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.runs.browser.fingers import Fingers, beside, centre
from tests.support.browser import (
    button,
    part,
    set_hidden,
    spots_of,
    start,
    stored_run,
    wait_for_acknowledgement,
    wait_for_puzzle,
)
from tests.support.browser_fixtures import DESKTOP
from tests.support.play import solution

TOWER = {"heights": [3, 2, 1], "start": [[0], [1], [2]], "goal": [[2, 1, 0], [], []]}
DIE = {"grid": [".....", ".....", "..S..", "..#..", ".....", "1234X"], "die": [1, 2, 3]}

MOUNT = """async ([game, puzzle]) => {
    const { mountBoard } = await import("/static/js/boards/index.js");
    const host = document.createElement("div");
    host.style.width = "340px";
    document.body.replaceChildren(host);
    window.made = [];
    const onMove = (move) => made.push(move);
    window.board = await mountBoard(host, game, { mode: "play", onMove });
    board.show(puzzle);
}"""


def mount(page, game, puzzle):
    """Shows a board at a pixel to its unit. Returns what gives its moves and starts it over."""
    page.goto("/offline")
    page.evaluate(MOUNT, [game, puzzle])
    return lambda: page.evaluate("board.show(board.puzzle), made.splice(0)")


def test_a_ball_is_dragged_or_tapped_and_no_slip_is_a_move(page):
    made, fingers = mount(page, "tower", TOWER), Fingers(page)
    left, middle, full = (centre(page, f"start:{peg}") for peg in range(3))
    lifted = page.locator(".is-lifted")

    # Taps act as the finger lands, however it slides afterwards, even over a peg's edge.
    fingers.stroke(beside(left, 45), beside(left, 80))
    assert page.evaluate("made") == []
    fingers.down(middle)
    assert page.evaluate("made") == ["01"]
    fingers.move(left)
    fingers.up()
    assert made() == ["01"]

    for finger, point in enumerate([left, middle, full, left]):
        fingers.down(point, finger)
        if finger:
            fingers.up(finger - 1)
    fingers.up(3)
    assert made() == ["01", "20"]

    fingers.down(left)
    fingers.move(middle)
    expect(page.locator(".is-target")).to_have_attribute("data-spot", "start:1")
    ball = page.locator(".tower__ball--0 .tower__shell").last.bounding_box()
    assert beside((ball["x"], ball["y"]), ball["width"] / 2, ball["height"] / 2) == pytest.approx(
        middle, abs=2
    )
    fingers.down(left, finger=1)
    fingers.up(finger=1)
    assert page.evaluate("made") == []
    fingers.up()
    assert made() == ["01"]

    drops = {
        "on a full peg": [full],
        "back on its own": [middle, left],
        "between two pegs": [beside(left, 56)],
        "on the goal": [(middle[0], 60)],
        "below the board": [beside(middle, down=220)],
    }
    for where, path in drops.items():
        fingers.stroke(left, *path)
        assert (lifted.count(), made()) == (0, []), where

    for interrupt in (
        "board.show(board.puzzle)",
        "board.show({ ...board.puzzle, par: 9 })",
        "board.locked = true, board.locked = false",
        "dispatchEvent(new Event('blur'))",
        None,
    ):
        fingers.down(left)
        fingers.move(middle)
        if interrupt:
            page.evaluate(interrupt)
            fingers.move(beside(middle, 5))
            fingers.up()
        else:
            fingers.cancel()
        assert (page.locator(".is-lifted, .is-target").count(), made()) == (0, []), interrupt

    # One who drags may touch a ball, think again and take another, and may still tap.
    fingers.stroke(left)
    fingers.stroke(middle, left)
    assert made() == ["10"]
    fingers.stroke(left)
    fingers.stroke(middle)
    assert made() == ["01"]


def test_a_swipe_rolls_once_its_own_way_and_taps_still_count(page):
    made, fingers = mount(page, "die", DIE), Fingers(page)
    north, east, west = (centre(page, spot) for spot in "NEW")
    corner = beside(north, -136, -68)

    strokes = {
        "a tap": ([east], ["E"]),
        "a sloppy tap": ([east, beside(east, -12, 16)], ["E"]),
        "a tap that slides the way it rolls": ([east, beside(east, 27)], ["E"]),
        "a tap far from the die": ([corner], []),
        "a swipe from a square beside the die": ([east, beside(east, down=-40)], ["N"]),
        "a long swipe": ([corner, beside(corner, 280, 60)], ["E"]),
        "a swipe back over the die": ([east, west], ["W"]),
        "a swipe at a wall": ([east, beside(east, down=80)], []),
        "neither tap nor swipe": ([east, beside(east, down=-27)], []),
        "a diagonal": ([east, beside(east, -60, -60)], []),
        "a swipe taken back": ([east, west, east], []),
    }
    for name, (path, moves) in strokes.items():
        fingers.stroke(*path)
        assert made() == moves, name

    fingers.down(east)
    expect(page.locator(".is-target")).to_have_attribute("data-spot", "E")
    fingers.move(west)
    expect(page.locator(".is-target")).to_have_attribute("data-spot", "W")
    fingers.cancel()
    assert (page.locator(".is-target").count(), made()) == (0, [])

    for order in ([0, 1], [1, 0]):
        fingers.down(east, 0)
        fingers.down(beside(east, down=-68), 1)
        for finger in order:
            fingers.up(finger)
        assert made() == ["E", "N"], order

    for second_way, moves in ((-60, ["N"]), (60, [])):
        fingers.down(east, 0)
        fingers.down(west, 1)
        fingers.move(beside(east, down=-60), 0)
        fingers.move(beside(west, down=second_way), 1)
        fingers.up(0)
        fingers.up(1)
        assert made() == moves, "two fingers at once"

    fingers.down(beside(east, 68), 1)
    fingers.rest(1)
    fingers.stroke(east)
    fingers.up(1)
    assert made() == ["E"], "a resting thumb"

    fingers.down(east)
    page.keyboard.press("ArrowUp")
    fingers.up()
    assert made() == ["N"], "a key during a press"


def test_a_mouse_and_a_pen_drag_and_swipe(new_page):
    page = new_page(DESKTOP)
    devtools = page.context.new_cdp_session(page)
    for game, puzzle, spots, move in (
        ("tower", TOWER, ["start:0", "start:1"], "01"),
        ("die", DIE, "EW", "W"),
    ):
        made = mount(page, game, puzzle)
        first, last = (centre(page, spot) for spot in spots)
        for pointer in ("mouse", "pen"):
            for kind, (x, y) in (("Pressed", first), ("Moved", last), ("Released", last)):
                event = {"type": f"mouse{kind}", "x": x, "y": y, "pointerType": pointer}
                button = {"button": "left", "buttons": int(kind != "Released"), "clickCount": 1}
                devtools.send("Input.dispatchMouseEvent", event | button)
            assert made() == [move], (game, pointer)


def test_a_drag_outlives_a_sync_but_not_its_puzzle(page, clock, record_frames):
    _, received = record_frames(page)
    start(page, "tower")
    fingers = Fingers(page)

    def carry(move):
        first, last = (centre(page, spot) for spot in spots_of(move))
        fingers.down(first)
        fingers.move(last)

    first, second = solution("tower", wait_for_puzzle(page))
    carry(first)
    received.clear()
    set_hidden(page, False)
    while not any(frame["type"] == "state" for frame in received):
        page.wait_for_timeout(20)
    fingers.up()
    wait_for_acknowledgement(page, 2)
    assert stored_run(page)["moves"] == [first]

    carry(second)
    clock.shift(timedelta(seconds=60))
    set_hidden(page, False)
    expect(part(page, "title")).to_have_text("Out of time")
    page.keyboard.press("Enter")
    wait_for_puzzle(page, 2)
    fingers.up()
    expect(part(page, "moves")).to_have_text("0")
    expect(page.locator(".is-lifted, .is-target")).to_have_count(0)


def test_a_button_takes_the_first_tap_after_a_flick(page):
    page.goto("/games/tower/lesson")
    fingers = Fingers(page)
    fingers.stroke(centre(page, "start:0"), centre(page, "start:2"))
    button(page, "Next").tap()
    expect(part(page, "number")).to_have_text("2/3")


def test_a_page_scrolls_by_a_touch_on_a_board_that_takes_no_input(page):
    page.goto("/how-to-play")
    box = page.locator(".worked .board").first.bounding_box()
    point = beside((box["x"], box["y"]), 60, 60)
    Fingers(page).stroke(point, beside(point, down=-150))
    page.wait_for_function("() => scrollY > 0")
