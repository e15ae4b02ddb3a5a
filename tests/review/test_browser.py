import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.events import Kind
from games.engine.live import Command
from games.review.queries.review import review_json
from games.runs.actions.starting import start_practice
from games.runs.actions.storing import store
from games.runs.models import Run
from tests.support.browser import (
    axe_violations,
    button,
    overflow,
    press,
    sign_in,
    small_targets,
    tap_moves,
)
from tests.support.browser_fixtures import DESKTOP
from tests.support.play import account, detour, play, play_daily, solution

A_DAY = timedelta(days=1)


def open_review(page, run, as_player=True):
    if as_player:
        sign_in(page, run.player)
    page.goto(f"/runs/{run.id}/review")
    expect(caption(page)).not_to_be_empty()


def caption(page):
    return page.locator(".replay__caption [role=status]")


def positions(page):
    return page.locator(".replay figure:visible .board__description").all_text_contents()


@pytest.fixture
def wandered(site):
    """Ada's Die daily, which goes there and back once on its first puzzle."""
    play_daily(account("Bo"), "die", solve=5, move_ms=1000)
    return play_daily(account("Ada"), "die", solve=5, detours=1)


def mistake_of(run):
    return review_json(run)["puzzles"][0]["first_mistake"] + 1


def test_a_review_opens_on_the_move_that_lost_par_and_keeps_the_best_line_secret(page, wandered):
    open_review(page, wandered)
    expect(caption(page)).to_have_text(f"Move {mistake_of(wandered)} lost par")
    expect(page.get_by_text("The best lines are still secret")).to_be_visible()
    assert len(positions(page)) == 1
    expect(page.locator(".chart")).to_have_count(0)
    times = page.locator("[data-times]")
    expect(times).to_contain_text("Thinking0.5 s")
    expect(times).to_contain_text("2 runs")
    expect(times).to_contain_text("Solved100%In par50%")


def test_after_the_close_the_best_line_stands_beside_yours(page, wandered, clock):
    clock.shift(A_DAY)
    open_review(page, wandered)
    mistake = mistake_of(wandered)
    expect(caption(page)).to_have_text(f"Move {mistake} lost par: it cost 2 moves")
    yours, best = positions(page)
    assert yours != best
    press(button(page, "Previous move"))
    assert len(set(positions(page))) == 1
    press(button(page, f"Move {mistake} +2"))
    assert positions(page) == [yours, best]

    chart = page.get_by_role("img", name=re.compile(r"distance of \d+ to 0"))
    chart.tap(position={"x": chart.bounding_box()["width"] - 2, "y": 40})
    expect(caption(page)).to_contain_text("reached the goal")
    press(button(page, "Puzzle 2: Solved in par"))
    expect(page.get_by_text("No move was wasted.")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Puzzle 2")).to_be_visible()


def test_keys_and_the_scrubber_step_through_a_run(site, new_page):
    page = new_page(DESKTOP)
    open_review(page, play_daily(account("Ada"), solve=2))
    start = positions(page)
    page.keyboard.press("ArrowRight")
    expect(caption(page)).to_have_text("Move 1 of 2, on course for par")
    assert positions(page) != start
    page.get_by_role("slider").fill("2")
    expect(page.locator(".replay .board.is-solved")).to_have_count(1)
    press(button(page, "Next move"))
    expect(page.get_by_role("heading", name="Puzzle 2")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(caption(page)).to_have_text("Move 2 reached the goal")


def test_a_stranger_watches_a_closed_day_at_its_true_pace(site, page, clock):
    run = play_daily(account("Ada"), solve=2, move_ms=4000)
    assert page.goto(f"/runs/{run.id}/review").status == 404
    clock.shift(A_DAY)
    page.clock.install(time=0)
    open_review(page, run, as_player=False)
    expect(page.get_by_role("heading", name="Replay · Ada")).to_be_visible()
    page.clock.pause_at(3600)

    button(page, "Play").dispatch_event("click")
    page.clock.run_for(3900)
    expect(caption(page)).to_have_text("Before the first move")
    page.clock.run_for(200)
    expect(caption(page)).to_contain_text("Move 1 of 2")
    page.clock.run_for(4800)
    expect(page.get_by_role("heading", name="Puzzle 2")).to_be_visible()
    button(page, "Speed: 1×").dispatch_event("click")
    page.clock.run_for(4500)
    expect(caption(page)).to_have_text("Move 2 reached the goal")
    expect(button(page, "Play")).to_be_visible()


def test_trying_again_starts_before_the_mistake_and_changes_no_result(page, wandered):
    open_review(page, wandered)
    press(button(page, "Try again from here"))
    kept = mistake_of(wandered) - 1
    expect(page.locator("[data-retry-count]")).to_contain_text(f"{kept} move")
    status = page.locator("[data-retry-status]")
    played = [event.move for event in wandered.events() if event.move]
    tap_moves(page, played[kept : kept + 1])
    expect(status).to_contain_text("lost par. Undo")
    for _ in range(kept + 1):
        press(button(page, "Undo"))
    tap_moves(page, solution("die", wandered.puzzle_set.puzzles[0]))
    expect(status).to_have_text("Solved in par!")
    assert axe_violations(page) == []
    press(button(page, "Back to review"))
    expect(button(page, "Try again from here")).to_be_focused()
    assert Run.objects.get(player=wandered.player).log == wandered.log


def test_a_skipped_puzzle_can_be_watched_along_its_best_line(site, page, clock):
    run = play_daily(account("Ada"), solve=1, skip=1)
    clock.shift(A_DAY)
    open_review(page, run)
    expect(caption(page)).to_have_text("No move was made")
    press(button(page, "Play"))
    expect(page.locator("figure", has_text="Best line").locator(".is-solved")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_review_fits_a_phone_and_is_accessible(new_page, wandered, clock, scheme):
    clock.shift(A_DAY)
    page = new_page(color_scheme=scheme)
    open_review(page, wandered)
    expect(button(page, "Try again from here")).to_be_in_viewport(ratio=1)
    assert (overflow(page)[0], small_targets(page), axe_violations(page)) == (0, [], [])


def heading(page):
    return page.locator(".replay__title")


def test_a_review_opens_on_a_mistake_rather_than_on_an_earlier_skip(site, page):
    run = play_daily(account("Ada"), skip=1, resign=False)
    live = run.live()
    live.submit(Command(Kind.NEXT, live.state.seq + 1), live.state.at)
    for move in detour("tower", live.state.attempt.description):
        live.submit(Command(Kind.MOVE, live.state.seq + 1, move), live.state.at)
    assert store(live.take_write())
    open_review(page, play(run))
    expect(heading(page)).to_contain_text("Puzzle 2")
    expect(caption(page)).to_contain_text("lost par")


def test_a_review_follows_its_address(site, page):
    run = play(start_practice(account("Ada"), "tower", 9), solve=3)
    open_review(page, run)
    press(button(page, "Try again from here"))
    # The third names a puzzle by its place in the set, and the last names none.
    for named, shown in [(3, 3), (1, 1), (10, 2), (70, 2)]:
        page.goto(f"/runs/{run.id}/review#{named}")
        expect(page).to_have_url(f"/runs/{run.id}/review#{shown}")
        expect(heading(page)).to_contain_text(f"Puzzle {shown} ·")
        expect(heading(page)).to_be_visible()
    page.go_back()
    page.go_back()
    expect(heading(page)).to_contain_text("Puzzle 1 ·")


def test_space_presses_a_focused_button_and_otherwise_plays(site, new_page):
    page = new_page(DESKTOP)
    open_review(page, play_daily(account("Ada"), solve=2, move_ms=20_000))
    button(page, "Next move").focus()
    page.keyboard.press("Space")
    expect(caption(page)).to_contain_text("Move 1 of 2")
    expect(button(page, "Play")).to_be_visible()

    button(page, "Previous move").click()
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    page.get_by_role("slider").focus()
    page.keyboard.press("Space")
    expect(button(page, "Play")).to_be_visible()


def test_a_button_keeps_the_focus_and_space_when_its_puzzle_changes(new_page, wandered):
    page = new_page(DESKTOP)
    open_review(page, wandered)
    flag = button(page, "Go to the move that lost par")
    flag.focus()
    page.evaluate("location.hash = '2'")
    expect(flag).to_be_disabled()
    page.keyboard.press("Space")
    expect(flag).to_be_focused()
    expect(button(page, "Play")).to_be_visible()
    expect(caption(page)).to_have_text("Before the first move")
