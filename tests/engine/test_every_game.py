"""What the site assumes of any game. One that is added to `GAMES` is tested without being named."""

import json
import re

import pytest
from django.contrib.staticfiles import finders

from games.dailies.models import PuzzleSet
from games.engine.rules import GAMES
from solvers import notations
from solvers.puzzle import BadPuzzleError
from solvers.search import best_line, replay
from tests.solvers.support import seed
from tests.toy_game import TOY


@pytest.fixture(scope="module", params=[*GAMES.values(), TOY], ids=lambda rules: rules.name)
def rules(request):
    return request.param


@pytest.fixture(scope="module")
def puzzles(rules):
    return rules.solver.generate(seed(0), rules.solver.GENERATOR)


def test_its_names_fit_a_url_and_their_columns(rules):
    assert re.fullmatch("[a-z]+", rules.name)
    assert len(rules.name) <= PuzzleSet._meta.get_field("game").max_length
    assert 0 < len(rules.solver.GENERATOR) <= PuzzleSet._meta.get_field("generator").max_length


def test_a_generated_set_is_full_and_follows_from_its_seed_even_once_stored(rules, puzzles):
    assert len(puzzles) == rules.set_sizes[-1]
    assert rules.solver.generate(seed(0), rules.solver.GENERATOR) == json.loads(json.dumps(puzzles))
    assert rules.solver.generate(seed(1), rules.solver.GENERATOR) != puzzles


def test_an_unknown_generator_and_an_impossible_par_are_refused(rules):
    with pytest.raises(ValueError, match="next-9"):
        rules.solver.generate(seed(0), "next-9")
    with pytest.raises(ValueError, match="999"):
        rules.solver.generate_one(seed(0), 999)


def test_a_set_exports_and_reads_back_with_true_pars(rules, puzzles):
    reading = notations.read_puzzles(rules.solver, notations.export(puzzles))
    assert [solved.puzzle for solved in reading.puzzles] == puzzles


def test_a_set_repeats_no_puzzle_and_a_curator_can_replace_one(rules, puzzles):
    assert len({rules.solver.essence(puzzle) for puzzle in puzzles}) == len(puzzles)
    par = puzzles[0]["par"]
    another = rules.solver.generate_one(seed(0), par)
    assert len(best_line(rules.solver.parse(another))) == another["par"] == par


def test_play_and_search_agree_on_moves_that_a_log_can_hold(rules, puzzles):
    puzzle = rules.solver.parse(puzzles[-1])
    line = best_line(puzzle)
    for made in range(len(line)):
        position = replay(puzzle, line[:made])
        for move, after in puzzle.successors(position):
            assert rules.solver.is_move(move)
            assert move.split() == [move]
            assert puzzle.play(position, move) == after
    assert not any(map(rules.solver.is_move, ["", " ", f"{line[0]} ", f"{line[0]}\n"]))


@pytest.mark.parametrize("junk", [None, True, "x", [[]], {}])
def test_junk_is_refused_as_a_bad_puzzle(rules, puzzles, junk):
    fields = rules.solver.parse(puzzles[0]).to_json()
    for description in [junk, *({**fields, name: junk} for name in fields)]:
        with pytest.raises(BadPuzzleError):
            rules.solver.parse(description)


def test_only_a_game_with_lives_has_a_clock(rules):
    # Without lives, a puzzle that timed out would be passed over at no cost.
    assert rules.lives or not rules.time_limit_ms


@pytest.mark.parametrize("file", ["index.js", "board.css"])
def test_it_has_a_board(rules, file):
    assert finders.find(f"js/boards/{rules.name}/{file}")
