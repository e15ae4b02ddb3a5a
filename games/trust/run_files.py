"""Runs as `fewest judge` reads them: puzzles with timed moves, as in a review's answer."""

import re
from collections.abc import Sequence
from functools import partial
from operator import getitem
from typing import Annotated, Any

import msgspec

from games.engine.history import PlayedPuzzle
from games.engine.rules import Rules
from games.engine.state import Attempt, Outcome, Result
from games.engine.transitions import MAX_CREDIT_MS
from solvers.fields import quoted
from solvers.notations.loose_json import read_loosely
from solvers.notations.source import Entry
from solvers.notations.text import decode, is_blank
from solvers.puzzle import BadPuzzleError, IllegalMoveError, Move, Position, Puzzle, UnsolvableError
from solvers.search import UNSOLVABLE, distance

MAX_BYTES = 32 * 1024 * 1024
MOST_PUZZLES = 200
_COMMENT = re.compile(r"(?m)^[ \t]*(?://|#).*")
_A_DAY_MS = 24 * 60 * 60 * 1000


class TimedMove(msgspec.Struct):
    move: str
    at_ms: Annotated[float, msgspec.Meta(ge=0, le=_A_DAY_MS)]


class Played(msgspec.Struct):
    puzzle: Any
    moves: list[TimedMove]
    credit_ms: Annotated[int, msgspec.Meta(ge=0, le=MAX_CREDIT_MS)] | None = None


class _Run(msgspec.Struct):
    puzzles: list[Played]


def runs_in(content: bytes) -> list[Entry]:
    """Raises BadPuzzleError if the file as a whole cannot be read."""
    text = _COMMENT.sub("", decode(content, MAX_BYTES))
    try:
        # One value may take many lines, and may be an array of runs.
        whole = read_loosely(text)
    except BadPuzzleError:
        entries = [
            Entry(f"line {number}", partial(read_loosely, line.rstrip(" \t,")))
            for number, line in enumerate(text.split("\n"), 1)
            if not is_blank(line)
        ]
    else:
        runs = whole if isinstance(whole, list) else [whole]
        entries = [Entry(f"run {at + 1}", partial(getitem, runs, at)) for at in range(len(runs))]
    if not entries:
        raise BadPuzzleError("The file holds no runs.")
    return entries


def read_run(rules: Rules, record: object) -> list[PlayedPuzzle]:
    """Raises BadPuzzleError, naming the cause."""
    try:
        run = msgspec.convert(record, _Run, strict=False)
    except msgspec.ValidationError as error:
        raise BadPuzzleError(f"This is not a run: {error}.") from error
    if len(run.puzzles) > MOST_PUZZLES:
        raise BadPuzzleError(f"A run has {MOST_PUZZLES} puzzles at most, not {len(run.puzzles):,}.")
    played = []
    for number, each in enumerate(run.puzzles, 1):
        try:
            played.append(_replayed(rules, each))
        except BadPuzzleError as error:
            raise BadPuzzleError(f"Puzzle {number}: {error}") from error
    return played


def _replayed(rules: Rules, played: Played) -> PlayedPuzzle:
    puzzle = rules.solver.parse(played.puzzle)
    par = distance(puzzle, puzzle.start)
    if par is None:
        raise UnsolvableError(UNSOLVABLE)
    if not par:
        raise BadPuzzleError("It is solved before the first move.")
    times = [round(each.at_ms) for each in played.moves]
    if times != sorted(times):
        raise BadPuzzleError("Its times go backwards. Each at_ms counts from the reveal.")
    moves = tuple(each.move for each in played.moves)
    position, credit_ms = _position_after(rules, puzzle, moves), played.credit_ms or 0
    in_time = len(moves) <= par or not rules.must_solve_in_par
    outcome = Outcome.SOLVED if puzzle.is_solved(position) and in_time else Outcome.RESIGNED
    attempt = Attempt({**puzzle.to_json(), "par": par}, puzzle, 0, credit_ms, None, position, moves)
    time_ms = max(0, max(times, default=0) - credit_ms)
    return PlayedPuzzle(Result(attempt, outcome, time_ms), times)


def _position_after(rules: Rules, puzzle: Puzzle, moves: Sequence[Move]) -> Position:
    position = puzzle.start
    for number, move in enumerate(moves, 1):
        if not rules.solver.is_move(move):
            raise BadPuzzleError(f"Move {number}, {quoted(move)}, is no move of {rules.title}.")
        try:
            position = puzzle.play(position, move)
        except IllegalMoveError as error:
            raise BadPuzzleError(f"Move {number}, {quoted(move)}: {error}") from error
    return position
