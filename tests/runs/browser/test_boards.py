"""The browser's boards against the Python rules, and in the modes that other pages use."""

import random

import pytest
from playwright.sync_api import expect

from games.engine.rules import GAMES
from solvers.die.rolling import WIDTH, die_of, square_of
from solvers.puzzle import IllegalMoveError
from tests.support.play import solution

MOVES = {"tower": [a + b for a in "0123" for b in "0123"], "die": list("NESWX")}
COURSE = {"grid": ["S...#", ".1...", "..#2.", ".....", "3.#.4", "....X"], "die": [1, 2, 3]}

MOUNT = """async ([game, mode]) => {
    const { mountBoard } = await import("/static/js/boards/index.js");
    const host = document.createElement("div");
    document.querySelector("main").replaceChildren(host);
    window.tapped = [];
    window.board = await mountBoard(host, game, { mode, onTap: (spot) => tapped.push(spot) });
}"""


@pytest.fixture
def mount(page):
    def mount(game, mode="watch"):
        page.goto("/offline")
        page.evaluate(MOUNT, [game, mode])

    return mount


def written(game, position):
    """A Python position in the browser's notation."""
    if game == "tower":
        return [list(peg) for peg in position]
    pose, reached = position
    row, column = divmod(square_of(pose), WIDTH)
    return {"row": row, "column": column, "die": list(die_of(pose)), "collected": min(reached, 4)}


def vectors(game, description, chance):
    """Every move tried from each position of a best line and of a random walk."""
    puzzle = GAMES[game].solver.parse(description)
    positions = [puzzle.start]
    for move in solution(game, description):
        positions.append(puzzle.play(positions[-1], move))
    position = chance.choice(positions)
    for _ in range(40):
        _, position = chance.choice(list(puzzle.successors(position)) or [("", puzzle.start)])
        positions.append(position)
    for position in positions:
        for move in MOVES[game]:
            try:
                after = puzzle.play(position, move)
            except IllegalMoveError:
                yield [written(game, position), move], None
            else:
                yield (
                    [written(game, position), move],
                    [written(game, after), puzzle.is_solved(after)],
                )


@pytest.mark.parametrize("game", MOVES)
def test_the_pages_move_rule_equals_the_servers(page, mount, game):
    solver, chance = GAMES[game].solver, random.Random(7)
    descriptions = solver.generate("5e" * 32, solver.GENERATOR)
    mount(game)
    for description in descriptions[:: 1 + len(descriptions) // 8]:
        asked, expected = zip(*vectors(game, description, chance), strict=True)
        start, answers = page.evaluate(
            """([puzzle, asked]) => [board.game.start(puzzle), asked.map(([position, move]) => {
                const after = board.game.move(puzzle, position, move);
                return after && [after, board.game.isSolved(puzzle, after)];
            })]""",
            [description, list(asked)],
        )
        assert start == asked[0][0]
        assert answers == list(expected)


@pytest.mark.parametrize("heights", [[1, 1, 1], [1, 2, 3], [6, 1, 6], [6, 6, 6]])
def test_balls_of_any_tower_have_their_own_shapes_and_stay_apart_in_the_picture(
    page, mount, heights
):
    balls = list(range(min(5, sum(heights) - 1)))
    pegs = [balls[sum(heights[:peg]) : sum(heights[: peg + 1])] for peg in range(3)]
    mount("tower")
    page.evaluate("(p) => board.show(p)", {"heights": heights, "start": pegs, "goal": pegs})

    shapes = page.locator(".tower__inlay").evaluate_all("(all) => all.map((p) => p.outerHTML)")
    assert len(set(shapes)) == len(balls)
    frame = page.locator(".tower").bounding_box()
    boxes = [ball.bounding_box() for ball in page.locator(".tower__shell").all()]
    assert len(boxes) == 2 * len(balls)
    for index, box in enumerate(boxes):
        assert frame["y"] <= box["y"] <= frame["y"] + frame["height"] - box["height"]
        for other in boxes[:index]:
            apart = max(abs(box["x"] - other["x"]), abs(box["y"] - other["y"]))
            assert apart >= min(box["width"], other["width"])


VISIBLE_FACES = """() => [...document.querySelectorAll("[data-side]")]
    .filter((face) => {
        const { a, b, c, d } = [face.closest(".die__lean"), face.parentElement, face]
            .map((part) => new DOMMatrix(getComputedStyle(part).transform))
            .reduce((outer, inner) => outer.multiply(inner));
        return a * d - b * c > 0.001;
    })
    .map((face) => {
        const { y, width, height } = face.getBoundingClientRect();
        const pips = face.querySelector(".die__pips").getAttribute("d").split("M").length - 1;
        return { pips, y, area: width * height };
    })
    .sort((a, b) => b.area - a.area)"""
ROLL_NORTH_UNTIL = """(ms) => {
    board.play("N");
    for (const each of document.getAnimations()) each.pause(), (each.currentTime = ms);
}"""


def test_a_roll_north_raises_the_face_that_looked_south(page, mount):
    mount("die")
    page.evaluate("(puzzle) => board.show(puzzle, ['S'])", {**COURSE, "die": [2, 6, 3]})
    expect(page.locator(".die__cube")).to_be_visible()
    top, side, *_ = page.evaluate(VISIBLE_FACES)
    assert (top["pips"], side["pips"]) == (1, 2)
    assert side["y"] > top["y"]
    assert page.locator(".die__digits text").all_text_contents() == ["2", "3"]

    page.evaluate(ROLL_NORTH_UNTIL, 64)
    leaving, rising = sorted(page.evaluate(VISIBLE_FACES)[:2], key=lambda face: face["y"])
    assert (leaving["pips"], rising["pips"]) == (1, 2)
    assert min(leaving["area"], rising["area"]) > top["area"] / 2

    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    assert page.evaluate(VISIBLE_FACES)[0]["pips"] == 2
    assert page.locator(".die__digits text").all_text_contents() == ["6", "3"]


@pytest.mark.parametrize("size", [(300, 500), (340, 150)])
def test_the_die_stays_on_its_square_when_the_board_changes_size(page, mount, size):
    mount("die")
    page.evaluate("(puzzle) => board.show(puzzle, ['S'])", COURSE)
    page.evaluate("([w, h]) => (board.host.style.cssText = `width:${w}px;height:${h}px`)", size)
    page.wait_for_function("""() => {
        const { row, column } = board.position;
        const [die, square] = [".die__cube", `[data-mark="${row}:${column}"]`]
            .map((part) => document.querySelector(part).getBoundingClientRect());
        const apart = (a, b) => Math.abs(die[a] + die[b] - square[a] - square[b]) / 2;
        return apart("left", "right") < 1 && apart("top", "bottom") < 1
            && Math.abs(die.width / square.width - 68 / 63) < 0.02;
    }""")


@pytest.mark.parametrize(
    ("game", "puzzle", "spots"),
    [
        ("die", {"grid": ["....."] * 6, "die": [1, 2, 3]}, ["0:0", "5:4"]),
        (
            "tower",
            {"heights": [3, 2, 1], "start": [[0], [1], []], "goal": [[], [], []]},
            ["start:0", "start:2", "goal:1"],
        ),
    ],
)
def test_an_editor_draws_an_unfinished_puzzle_and_hears_its_spots(page, mount, game, puzzle, spots):
    mount(game, "edit")
    page.evaluate("(puzzle) => board.show(puzzle)", puzzle)
    for spot in spots:
        page.locator(f"[data-spot='{spot}']").tap()
    assert page.evaluate("[tapped, board.moves]") == [spots, []]
