"""The immutable values that the engine works on."""

from collections.abc import Sequence
from enum import StrEnum

from games.engine.rules import Rules
from games.engine.values import Millis, Value
from solvers.puzzle import Move, Position, Puzzle, PuzzleJson


class Phase(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


ENDED = frozenset({Phase.FINISHED, Phase.ABANDONED})


class Outcome(StrEnum):
    SOLVED = "solved"
    OVER_PAR = "over_par"
    TIMEOUT = "timeout"
    SKIPPED = "skipped"
    RESIGNED = "resigned"


class Course(Value):
    """The rules, the puzzles and the times that are fixed when a run begins."""

    rules: Rules
    puzzles: Sequence[PuzzleJson]
    begins_at: Millis
    """No puzzle is revealed before this, and the log's times count from it."""
    closes_at: Millis | None = None
    """Without one, the run closes when it has been idle for too long."""
    offset: int = 0
    """How many of the set's first puzzles the run leaves out."""

    @property
    def total(self) -> int:
        return len(self.puzzles) - self.offset


class Attempt(Value):
    """One revealed puzzle and the moves made on it."""

    description: PuzzleJson
    puzzle: Puzzle
    revealed_at: Millis
    credit_ms: int
    time_limit_ms: int | None
    position: Position
    moves: tuple[Move, ...] = ()

    @property
    def par(self) -> int:
        return int(self.description["par"])

    @property
    def deadline(self) -> Millis | None:
        if self.time_limit_ms is None:
            return None
        return self.revealed_at + self.time_limit_ms + self.credit_ms


class Result(Value):
    attempt: Attempt
    outcome: Outcome
    time_ms: int

    @property
    def in_par(self) -> bool:
        return self.outcome is Outcome.SOLVED and len(self.attempt.moves) == self.attempt.par


class RunState(Value):
    at: Millis
    """When the latest event happened."""
    lives: int | None
    seq: int = 0
    phase: Phase = Phase.READY
    number: int = 0
    score: int = 0
    time_ms: int = 0
    solved: int = 0
    played: int = 0
    """Puzzles played to their end, won or lost."""
    attempt: Attempt | None = None
    last: Result | None = None

    @property
    def ended(self) -> bool:
        return self.phase in ENDED
