from playwright.sync_api import expect

from games.runs.models import Run
from games.training.actions.starting import start_training
from tests.support.browser import (
    button,
    next_puzzle,
    overflow,
    part,
    press,
    run_id,
    sign_in,
    skip_puzzle,
    small_targets,
    solve_puzzle,
    tap_moves,
    violations_in_either_theme,
    wait_for_puzzle,
)
from tests.support.jobs import run_jobs
from tests.support.play import account, play, solution
from tests.support.training import named_miss, stock_up


def faults(page):
    return [
        *violations_in_either_theme(page),
        *small_targets(page),
        *filter(None, overflow(page)[:1]),
    ]


def marked(page):
    found = page.locator(".is-marked:visible")
    return set(found.evaluate_all("(all) => all.map((each) => each.dataset.mark)"))


def test_a_newcomer_trains_at_die_with_hints_a_miss_another_try_and_the_best_line(page):
    stock_up("die")
    page.goto("/")
    press(button(page, "Train Die"))
    line = solution("die", wait_for_puzzle(page, 1))
    button(page, "Hint").dblclick()
    expect(part(page, "coach")).to_contain_text("Gold 1 needs the 1 on top")
    assert (len(marked(page)), overflow(page), faults(page)) == (2, (0, 0), [])
    press(button(page, "Show move"))
    expect(part(page, "coach-text")).to_contain_text("Roll ")
    tap_moves(page, line[:1])
    expect(part(page, "coach")).to_contain_text("not rated")
    assert marked(page) == set()
    tap_moves(page, line[1:])
    next_puzzle(page)
    solve_puzzle(page, "die", 2)
    next_puzzle(page)

    puzzle = wait_for_puzzle(page, 3)
    tap_moves(page, named_miss("die", puzzle, "wrong-face"))
    expect(part(page, "coach")).to_contain_text("so the die has to loop round")
    expect(page.locator(".is-marked:visible")).to_have_count(1)
    expect(page.get_by_role("link", name="See result")).to_be_focused()
    assert (overflow(page), faults(page)) == ((0, 0), [])
    press(button(page, "Best line"))
    expect(part(page, "moves")).to_have_text("2")
    press(button(page, "Try again"))
    tap_moves(page, solution("die", puzzle))
    expect(part(page, "coach")).to_contain_text("Solved in par!")

    run_jobs()
    press(page.get_by_role("link", name="See result"))
    expect(page.get_by_role("heading", level=1)).to_have_text("2 of 3 in par")
    expect(part(page, "rated")).to_have_text("2 of 3")
    assert faults(page) == []
    press(page.get_by_role("link", name="Review your moves"))
    expect(page.locator(".replay__coach")).to_contain_text("loop round")
    expect(button(page, "Try again from here")).to_be_in_viewport(ratio=1)
    assert len(marked(page)) == 1
    press(page.get_by_role("link", name="Train on this"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Wrong face on arrival")
    assert faults(page) == []
    press(button(page, "Train on this"))
    wait_for_puzzle(page, 1)
    assert Run.objects.get(pk=run_id(page)).training.theme == "wrong-face"


def test_a_tower_miss_is_still_there_after_a_reload_and_a_hint_survives_an_outage(page):
    stock_up("tower")
    ada = account("Ada")
    play(start_training(ada, "tower"), solve=6, skip=2)
    run_jobs()
    run = play(start_training(ada, "tower"), solve=3, resign=False)
    sign_in(page, ada)
    page.goto("/training")
    assert faults(page) == []
    press(button(page, "Continue training"))
    tap_moves(page, named_miss("tower", wait_for_puzzle(page, 4), "buried"))
    expect(part(page, "coach")).to_contain_text("which had to move first")
    page.reload()
    expect(part(page, "coach")).to_contain_text("which had to move first")
    next_puzzle(page)

    wait_for_puzzle(page, 5)
    expect(button(page, "Try again")).to_be_hidden()
    page.route("**/hints", lambda route: route.abort())
    press(button(page, "Hint"))
    expect(part(page, "coach")).to_contain_text("No hint came")
    page.unroute("**/hints")
    press(button(page, "Hint"))
    expect(part(page, "coach")).to_contain_text("next to settle")
    assert Run.objects.get(pk=run.pk).training.hinted == [5]


def test_a_third_game_gets_training_hints_and_a_rating(page, toy):
    page.goto("/")
    press(button(page, f"Train {toy.title}"))
    solve_puzzle(page, toy.name, 1)
    solve_puzzle(page, toy.name, 2)
    move = solution(toy.name, wait_for_puzzle(page, 3))[0]
    press(button(page, "Hint"))
    button(page, "Show move").press("Enter")
    expect(page.locator(".is-marked")).to_have_attribute("data-spot", move)
    skip_puzzle(page)
    expect(button(page, "Best line")).to_be_visible()
    play(Run.objects.get(pk=run_id(page)))
    page.goto(f"/training/{toy.name}")
    assert int(part(page, "rating").inner_text()) > 1500
