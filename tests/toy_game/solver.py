"""Climb from 1 to a target by adding one or doubling. This module is a `solvers.puzzle.Solver`."""

from dataclasses import dataclass

from solvers.fields import quoted, require_fields, whole_number
from solvers.language import gettext as _
from solvers.puzzle import BadPuzzleError, IllegalMoveError
from solvers.search import best_line, proven
from solvers.seeded import Stream

GENERATOR = "climb-1"
NOTATIONS = ()

STEPS = {"add": lambda number: number + 1, "double": lambda number: number * 2}
TARGETS = range(1, 100)
DAILY_PARS = (4, 5, 6)


@dataclass(frozen=True)
class Climb:
    target: int
    start = 1

    def play(self, position, move):
        if STEPS[move](position) > self.target:
            raise IllegalMoveError(_("That would overshoot."))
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
    written = require_fields(data, "target")["target"]
    if (target := whole_number(written)) not in TARGETS:
        message = _("The target must be from 1 to %(most)s, not %(value)s.")
        raise BadPuzzleError(message % {"most": TARGETS[-1], "value": quoted(written)})
    return Climb(target)


def essence(description):
    return parse(description)


def is_move(text):
    return text in STEPS


def generate(seed, generator):
    if generator != GENERATOR:
        raise ValueError(f"Unknown Climb generator {generator!r}; this release has {GENERATOR}.")
    stream = Stream(seed, generator)
    return [_draw(stream, par) for par in DAILY_PARS]


def generate_one(seed, par):
    return _draw(Stream(seed, f"{GENERATOR}:one"), par)


def _draw(stream, par):
    puzzles = [puzzle for puzzle in map(Climb, TARGETS) if len(best_line(puzzle)) == par]
    if not puzzles:
        raise ValueError(_("No Climb puzzle has a par of %(par)s.") % {"par": par})
    puzzle = stream.choice(puzzles)
    return proven(puzzle, best_line(puzzle), par)
