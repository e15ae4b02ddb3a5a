"""The coach's claims, checked against every best line."""

from itertools import islice, pairwise
from random import Random

import pytest

from solvers import die, search, tower
from solvers.analysis import analyse
from solvers.coach.hints import idea, next_move
from solvers.coach.mistakes import Slip, evident_mistake, first_mistake, temptations
from solvers.die.rolling import DIRECTIONS, OPPOSITES
from solvers.people.difficulty import difficulty
from solvers.people.person import Person
from solvers.search import best_line, best_line_from, best_moves, replay
from solvers.seeded import Stream
from solvers.training import disguised
from studies.training import named_mistakes
from tests.solvers.support import DIE, PlainDie, nearest, recorded_people, seed
from tests.toy_game import solver as climb


def three_balls(start, goal):
    return tower.parse({"heights": [3, 2, 1], "start": start, "goal": goal})


def best_lines(puzzle, position):
    if puzzle.is_solved(position):
        yield []
    for move, after in best_moves(puzzle, position):
        for rest in best_lines(puzzle, after):
            yield [(position, move), *rest]


def misses(solver, pars, each):
    """Simulated misses: the puzzle's description, the puzzle, the moves and the first mistake."""
    random = Random(0)
    for number, par in enumerate(pars):
        description = solver.generate_one(seed(number), par)
        puzzle = solver.parse(description)
        for _ in range(each):
            moves = [move for move, _ in islice(Person(-0.5).moves(puzzle, random), par + 8)]
            if (index := analyse(puzzle, moves).first_mistake) is not None:
                yield description, puzzle, moves, index


@pytest.mark.parametrize(
    ("start", "goal", "moves", "theme", "sentence", "marks"),
    [
        (
            *([[0], [1], [2]], [[2, 1], [0], []], "10", "too-early"),
            "The green square went to its final place too early:"
            " the red triangle under it still has to move.",
            ("ball:1", "ball:0"),
        ),
        (
            *([[0, 1, 2], [], []], [[], [2, 0], [1]], "02", "short-peg"),
            "The blue ring filled the short peg while the green square still needed it.",
            ("peg:2", "ball:1"),
        ),
        (
            *([[0], [1], [2]], [[], [1, 0], [2]], "20", "buried"),
            "The blue ring buried the red triangle, which had to move first.",
            ("ball:0",),
        ),
        (
            *([[], [1], [0]], [[1, 0], [], []], "20", "place-taken"),
            "The red triangle took the green square’s final place, and has to leave it again.",
            ("ball:1", "peg:0"),
        ),
        (
            *([[], [1], [0]], [[1, 0], [], []], "10 01", "undone"),
            "You moved the green square twice in a row, which undid a good move.",
            ("ball:1",),
        ),
    ],
)
def test_each_tower_mistake_has_its_sentence_and_marks(start, goal, moves, theme, sentence, marks):
    found = first_mistake(three_balls(start, goal), moves.split())
    assert (found.theme.name, *found.advice) == (theme, sentence, marks)


def test_it_says_nothing_of_a_best_line_an_unknown_mistake_or_an_unknown_game():
    puzzle = three_balls([[0, 1, 2], [], []], [[2, 0], [], [1]])
    assert first_mistake(puzzle, best_line(puzzle)) is None
    assert (analyse(puzzle, ["01"]).first_mistake, first_mistake(puzzle, ["01"])) == (0, None)
    assert first_mistake(climb.Climb(8), ["add", "add"]) is None
    assert temptations(climb.Climb(8)) == {}


def test_every_best_line_bears_out_what_is_said_of_tower():
    named = set()
    for _, puzzle, moves, index in misses(tower, [4, 5, 6, 7, 8, 9] * 6, each=12):
        if not (found := first_mistake(puzzle, moves)):
            continue
        named.add(theme := found.theme.name)
        pegs, (source, peg) = replay(puzzle, moves[:index]), map(int, moves[index])
        ball, level = pegs[source][-1], len(pegs[peg])
        for line in best_lines(puzzle, pegs):
            steps = [(here[int(a)][-1], int(b), len(here[int(b)])) for here, (a, b) in line]
            there = [at for at, step in enumerate(steps) if step[:2] == (ball, peg)]
            earlier = steps[: there[0]] if there else steps
            if theme == "too-early":
                assert puzzle.goal[peg][level] == ball
                assert earlier
            elif theme == "short-peg":
                assert (peg, level + 1) == (2, puzzle.heights[2])
                assert any(to == peg for _, to, _ in earlier)
            elif theme == "buried":
                assert any(moved == pegs[peg][-1] for moved, _, _ in earlier)
            elif theme == "place-taken":
                assert (puzzle.goal[peg][level], peg, level) in earlier
            else:
                around = moves[max(0, index - 1) : index + 2]
                assert any(a[1] == b[0] for a, b in pairwise(around))
    assert named == {theme.name for theme in tower.mistakes.THEMES}


def test_a_plain_search_bears_out_what_is_said_of_die():
    named = set()
    for description, puzzle, moves, index in misses(die, [9, 11, 12, 14, 16] * 3, each=12):
        if not (found := first_mistake(puzzle, moves)):
            continue
        named.add(theme := found.theme.name)
        plain = PlainDie(description)
        states = [plain.start]
        for move in moves:
            states.append(plain.moves(states[-1])[move])
        gold = states[index][-1]
        soonest, _ = nearest(plain, states[index], lambda state, gold=gold: state[-1] > gold)
        if theme == "greedy":
            assert states[index + soonest][-1] == gold + 1
            position = replay(puzzle, moves[:index])
            rolls = min(
                sum(here[1] < gold for here, _ in line) for line in best_lines(puzzle, position)
            )
            way = f"{rolls - soonest} rolls longer" if rolls > soonest else "another way in"
            assert way in found.advice.sentence
        elif theme == "wrong-face":
            arrival = next(
                each for each in states[index + 1 :] if plain.open[each[:2]] == f"{gold}"
            )
            assert arrival[2] != gold
            assert f"gold {gold} with {arrival[2]} on top" in found.advice.sentence
        else:
            assert OPPOSITES[moves[index]] in moves[max(0, index - 1) : index + 2]
    assert named == {theme.name for theme in die.mistakes.THEMES}


def test_it_names_four_in_five_of_the_recorded_first_mistakes_and_not_all():
    named = named_mistakes(recorded_people())
    assert 0.8 <= 1 - named[""] / named.total() < 0.9


@pytest.mark.parametrize(("solver", "pars"), [(tower, [5, 7, 8] * 4), (die, [10, 12, 14] * 3)])
def test_what_is_said_of_a_secret_puzzle_takes_no_search(solver, pars, monkeypatch):
    cases = [
        (puzzle, moves, index, first_mistake(puzzle, moves, secret=True))
        for _, puzzle, moves, index in misses(solver, pars, each=30)
    ]
    for name in ("best_moves", "first_on_best_lines"):
        monkeypatch.setattr(solver.mistakes, name, None, raising=False)
    monkeypatch.setattr(search, "distance", None)
    for puzzle, moves, index, said in cases:
        previous = replay(puzzle, moves[: index - 1]) if index else None
        slip = Slip(previous, replay(puzzle, moves[:index]), moves[index], moves[index + 1 :])
        assert evident_mistake(puzzle, slip) == said
    themes = {said.theme.name for *_, said in cases if said}
    assert themes == ({"too-early", "undone"} if solver is tower else {"wrong-face", "rolled-back"})


@pytest.mark.parametrize(("solver", "par"), [(tower, 7), (die, 14)])
def test_temptations_are_a_part_of_all_the_misses(solver, par):
    puzzle = solver.parse(solver.generate_one(seed(1), par))
    assert 0 < sum(temptations(puzzle).values()) <= 1 - difficulty(puzzle)


def test_towers_hints_name_the_ball_to_settle_and_then_the_move():
    puzzle = three_balls([[0, 1, 2], [], []], [[], [2, 0], [1]])
    line = best_line(puzzle)
    assert idea(puzzle, puzzle.start, line) == (
        "The blue ring is the next to settle for good, on the middle peg.",
        ("ball:2",),
    )
    assert next_move(puzzle, puzzle.start, line[0]) == (
        "Move the blue ring to the middle peg.",
        ("ball:2", "peg:1"),
    )


def test_dies_hints_name_the_side_that_the_best_line_comes_from():
    puzzle = die.parse(DIE)
    line = best_line(puzzle)
    positions = [replay(puzzle, line[:count]) for count in range(len(line) + 1)]
    for count, position in enumerate(positions[:-1]):
        arrival = next(at for at, each in enumerate(positions) if each[1] > position[1])
        side = DIRECTIONS[OPPOSITES[line[arrival - 1]]]
        sentence, _ = idea(puzzle, position, best_line_from(puzzle, position))
        assert sentence.endswith(f"from the {side}.")
        assert (f"needs the {position[1] + 1} on top" in sentence) == (position[1] < 4)
        assert next_move(puzzle, position, line[count])[0] == f"Roll {DIRECTIONS[line[count]]}."


@pytest.mark.parametrize(("solver", "par"), [(tower, 5), (tower, 9), (die, 12)])
def test_a_disguise_changes_the_look_and_nothing_else(solver, par):
    puzzle = solver.parse(solver.generate_one(seed(par), par))
    looks = {disguised(puzzle, Stream(seed(number), "disguise")) for number in range(6)}
    assert len(looks) > 1
    assert puzzle not in looks
    for look in looks:
        assert len(best_line(solver.parse(look.to_json()))) == par
        assert difficulty(look) == pytest.approx(difficulty(puzzle))
