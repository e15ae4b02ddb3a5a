"""What runs' logs say of each puzzle and move. None of it needs a database or Django's settings.

A class's logs take seconds to fold and search, so `studier` does that in a helper process. It is
not the one that builds sets, or a long download would keep players waiting for theirs.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from games.dailies.set_builder import SetBuilder
from games.engine.events import unpack
from games.engine.history import PlayedPuzzle, played_puzzles
from games.engine.rules import rules_for
from games.engine.state import Course, Outcome, Result
from games.engine.values import Millis
from games.web.spreadsheets import Extension, table_file
from solvers.analysis import analyse
from solvers.coach.advice import Theme
from solvers.coach.mistakes import first_mistake
from solvers.puzzle import PuzzleJson

MOVE_COLUMNS = (
    *("puzzle", "par", "outcome", "puzzle_time_ms"),
    *("move_number", "move", "at_ms", "since_last_ms", "lost_par"),
)

studier = SetBuilder()


class Log(NamedTuple):
    """What it takes to fold one ended run."""

    run_id: str
    game: str
    puzzles: Sequence[PuzzleJson]
    clock_percent: int
    begins_at: Millis
    closes_at: Millis | None
    text: str

    def played(self) -> list[PlayedPuzzle]:
        rules = rules_for(self.game).with_clock(self.clock_percent)
        course = Course(rules, self.puzzles, self.begins_at, self.closes_at)
        return played_puzzles(course, unpack(self.text, since=self.begins_at))


class Mistake(NamedTuple):
    theme: Theme
    runs: int
    example: str
    """The id of one run that made it."""


class PuzzleFigures(NamedTuple):
    number: int
    par: int
    runs: int
    """All that were studied, whether or not they came this far."""
    reached: int
    solved: int
    in_par: int
    out_of_time: int
    median_time_ms: int | None
    mistake: Mistake | None
    """The commonest of those that the coach can name."""

    @property
    def share_solved(self) -> float:
        return round(self.solved / self.runs, 3)


def study_puzzles(logs: Sequence[Log]) -> list[PuzzleFigures]:
    """Each puzzle that one of these runs reached. They all played one set."""
    results: defaultdict[int, dict[str, Result]] = defaultdict(dict)
    for log in logs:
        for number, played in enumerate(log.played(), 1):
            results[number][log.run_id] = played.result
    return [_figures(number, len(logs), by_run) for number, by_run in sorted(results.items())]


def _figures(number: int, runs: int, by_run: dict[str, Result]) -> PuzzleFigures:
    results = list(by_run.values())
    times = [result.time_ms for result in results if result.outcome is Outcome.SOLVED]
    return PuzzleFigures(
        number=number,
        par=results[0].attempt.par,
        runs=runs,
        reached=len(results),
        solved=len(times),
        in_par=sum(result.in_par for result in results),
        out_of_time=sum(result.outcome is Outcome.TIMEOUT for result in results),
        median_time_ms=round(median(times)) if times else None,
        mistake=_commonest_mistake(by_run),
    )


def _commonest_mistake(by_run: dict[str, Result]) -> Mistake | None:
    makers = defaultdict(list)
    for run_id, result in by_run.items():
        attempt = result.attempt
        if not result.in_par and (found := first_mistake(attempt.puzzle, attempt.moves)):
            makers[found.theme].append(run_id)
    mistakes = [Mistake(theme, len(ids), ids[0]) for theme, ids in sorted(makers.items())]
    return max(mistakes, key=lambda mistake: mistake.runs, default=None)


def moves_file(
    extension: Extension, header: Sequence[str], runs: Sequence[tuple[Sequence[object], Log | None]]
) -> bytes:
    """A row a move. Each run comes with its first cells, and has one row if it has no log."""
    rows = (
        [*cells, *move, *[None] * (len(MOVE_COLUMNS) - len(move))]
        for cells, log in runs
        for move in (list(_moves(log)) if log else []) or [()]
    )
    return table_file(extension, [*header, *MOVE_COLUMNS], rows)


def _moves(log: Log) -> Iterator[tuple[object, ...]]:
    for number, (result, times) in enumerate(log.played(), 1):
        attempt = result.attempt
        puzzle = (number, attempt.par, result.outcome.value, result.time_ms)
        if not times:
            yield puzzle
        slip = None if result.in_par else analyse(attempt.puzzle, attempt.moves).first_mistake
        for index, (move, at_ms) in enumerate(zip(attempt.moves, times, strict=True)):
            since_last = at_ms - (times[index - 1] if index else 0)
            yield (*puzzle, index + 1, move, at_ms, since_last, int(index == slip))
