"""Fingers, mouse, keyboard and screen readers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    part,
    press,
    solve_puzzle,
    spots_of,
    start,
    stored_run,
    tap_moves,
    tap_spot,
    wait_for_acknowledgement,
    wait_for_puzzle,
)
from tests.support.browser_fixtures import DESKTOP
from tests.support.play import detour, solution

ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
PEGS = ["left peg", "middle peg", "right peg"]


def type_moves(page, moves):
    for move in moves:
        for key in [str(int(peg) + 1) for peg in move] if move.isdigit() else [ARROWS[move]]:
            page.keyboard.press(key)


def test_a_double_tap_lifts_and_puts_back_without_zoom_or_selection(page):
    start(page, "tower")
    line = solution("tower", wait_for_puzzle(page))
    box = page.locator(f"[data-spot='{spots_of(line[0])[0]}']").bounding_box()
    centre = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.synthesizeTapGesture", {**centre, "tapCount": 2})

    expect(page.get_by_role("log")).to_contain_text(re.compile("Lifted.*Put back"))
    assert page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]
    expect(part(page, "moves")).to_have_text("0")


@pytest.mark.parametrize("game", ["tower", "die"])
def test_taps_during_an_animation_are_all_taken_and_drawn_at_once(page, game):
    start(page, game)
    line = solution(game, wait_for_puzzle(page))
    # All in one task: no frame is drawn, no animation ends and no answer arrives in between.
    counts = page.evaluate(
        """(moves) => moves.map((spots) => {
            for (const spot of spots) {
                document.querySelector(`[data-spot='${spot}']`)
                    .dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
            }
            return Number(document.querySelector("[data-part=moves]").textContent);
        })""",
        [spots_of(move) for move in line],
    )
    assert counts == list(range(1, len(line) + 1))
    page.wait_for_selector("[data-phase=playing][data-number='1']", state="detached")
    assert stored_run(page)["last"]["outcome"] == "solved"


def test_a_drop_on_a_full_peg_costs_nothing(page):
    page.goto("/games/tower/lesson")
    tap_moves(page, ["02"])
    press(page.get_by_role("button", name="Next"))
    tap_moves(page, ["02"])
    expect(page.get_by_role("log")).to_contain_text("The right peg is full.")
    expect(part(page, "count")).to_contain_text("Moves 0")
    tap_spot(page, "start:1")
    expect(part(page, "count")).to_contain_text("Moves 1")


def test_a_mouse_click_counts_once(new_page):
    page = new_page(DESKTOP)
    start(page, "tower")
    solve_puzzle(page, "tower", 1)
    assert stored_run(page)["score"] == 2


def test_extra_counts_what_the_puzzle_in_play_has_spent_over_par(page):
    start(page, "die")
    puzzle = wait_for_puzzle(page)
    wandering = detour("die", puzzle) * 15
    type_moves(page, wandering[: puzzle["par"]])
    expect(part(page, "score")).to_have_text("0")
    type_moves(page, wandering[puzzle["par"] :])
    expect(part(page, "score")).to_have_text(str(30 - puzzle["par"]))


def test_die_is_played_to_its_end_by_keyboard_with_reduced_motion(new_page):
    page = new_page(DESKTOP, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("button", name="Play Die").press("Enter")
    for number in range(1, 6):
        if number > 1:
            expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
            page.keyboard.press("Enter")
        line = solution("die", wait_for_puzzle(page, number))
        expect(page.get_by_role("log")).to_contain_text(f"Puzzle {number}, par {len(line)}")
        type_moves(page, line[:-1])
        expect(page.get_by_role("log")).to_contain_text("Rolled")
        assert page.evaluate("document.getAnimations().length") == 0
        type_moves(page, line[-1:])
    expect(page.get_by_role("heading", level=1)).to_have_text("0 Extra")


def test_tower_is_played_to_its_end_by_keyboard_with_reduced_motion(new_page):
    page = new_page(DESKTOP, reduced_motion="reduce")
    start(page, "tower")
    type_moves(page, solution("tower", wait_for_puzzle(page)))
    assert page.evaluate("document.getAnimations().length") == 0
    for number in (2, 3, 4):
        if number > 2:
            expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
            page.keyboard.press("Enter")
        wait_for_puzzle(page, number)
        page.get_by_role("button", name="Skip", exact=True).press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("2 Score")


def test_a_screen_reader_hears_the_pegs_and_plays_by_their_buttons(page):
    start(page, "tower")
    first, _ = solution("tower", wait_for_puzzle(page))
    log = page.get_by_role("log")
    expect(log).to_contain_text(re.compile(r"Puzzle 1, par 2\..*Goal, left: .*Now, left: "))
    for shape in ("triangle", "square", "ring"):
        expect(log).to_contain_text(shape)

    page.get_by_role("button", name=PEGS[int(first[0])]).dispatch_event("click")
    page.get_by_role("button", name=PEGS[int(first[1])]).press("Enter")

    wait_for_acknowledgement(page, 2)
    expect(log).to_contain_text(re.compile(r"Moved \w+ \w+ from \w+ to \w+\."))


def test_sound_is_off_until_asked_for_and_then_remembered(page):
    page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++window.buzzes")
    start(page, "die")
    line = solution("die", wait_for_puzzle(page))
    tap_moves(page, line[:1])
    assert page.evaluate("window.buzzes") == 0

    press(page.get_by_role("button", name="Sound and vibration"))
    tap_moves(page, line[1:2])
    assert page.evaluate("window.buzzes") == 2
    page.reload()
    expect(page.get_by_role("button", name="Sound and vibration", pressed=True)).to_be_visible()
