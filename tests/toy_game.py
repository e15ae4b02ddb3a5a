"""A third game, to prove that the engine names none: reach a number by adding one or doubling."""

from dataclasses import dataclass
from types import SimpleNamespace

from games.rules import Rules
from solvers.puzzle import BadPuzzleError, IllegalMoveError
from solvers.search import best_line

STEPS = {"add": lambda number: number + 1, "double": lambda number: number * 2}


@dataclass(frozen=True)
class Climb:
    target: int
    start = 1

    def play(self, position, move):
        if STEPS[move](position) > self.target:
            raise IllegalMoveError("That would overshoot.")
        return STEPS[move](position)

    def successors(self, position):
        for move, step in STEPS.items():
            if step(position) <= self.target:
                yield move, step(position)

    def is_solved(self, position):
        return position == self.target

    def to_json(self):
        return {"target": self.target}


def parse(data):
    if not isinstance(data, dict) or not isinstance(data.get("target"), int):
        raise BadPuzzleError("A puzzle needs a whole number as its target.")
    return Climb(data["target"])


def generate(seed, generator):
    puzzles = [Climb(10 + byte % 40) for byte in bytes.fromhex(seed)[:3]]
    return [{**puzzle.to_json(), "par": len(best_line(puzzle))} for puzzle in puzzles]


TOY = Rules(
    name="climb",
    title="Climb",
    solver=SimpleNamespace(
        GENERATOR="climb-1",
        NOTATIONS=(),
        parse=parse,
        is_move=STEPS.__contains__,
        generate=generate,
    ),
    set_sizes=range(1, 4),
    score_name="Score",
    lower_is_better=False,
    score=lambda par, moves: 1,
    points=lambda score: score,
    lives=2,
    time_limit_ms=lambda number: 10_000,
    resigning_keeps_score=True,
)
