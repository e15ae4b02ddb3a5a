from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from solvers.coach.advice import Theme
from solvers.language import gettext
from solvers.puzzle import Solver

USUAL_CLOCK = 100
NO_CLOCK = 0


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What a run of one game is. The engine reaches a game through this table alone."""

    name: str
    title: str
    """In English, as `score_name` is. Players are shown `label` and `score_label`."""
    solver: Solver
    set_sizes: range
    """How many puzzles a curated set may have."""

    score_name: str
    lower_is_better: bool
    score: Callable[[int, int], int]
    """What solving a puzzle of (par, moves used) adds to the score."""
    points: Callable[[int], int]
    """What a score is worth on leaderboards that sum days, where more is always better."""

    perfect_score: int | None = None
    """The score of a faultless run, if it is the same on every set. A daily with it is a medal."""
    lives: int | None = None
    """How many puzzles may be lost or skipped before the run ends."""
    must_solve_in_par: bool | None = None
    """Whether a puzzle is lost once par is spent. Unless given, it is so in a game with lives."""
    may_skip: bool | None = None
    """Whether a puzzle can be given up. Unless given, it is so in a game with lives."""
    time_limit_ms: Callable[[int], int] | None = None
    """The clock of a set's nth puzzle, counted from 1."""
    move_limit: int | None = None
    taps_a_move: int = 1
    resigning_keeps_score: bool = False
    practice_starts: Mapping[int, str] = field(default_factory=dict)
    """Later puzzles, counted from 1, at which practice may start, each with its name."""

    training_size: int = 8
    training_pars: Sequence[int] = range(1, 21)
    """The pars that training draws on, lowest first. Any that the generator lacks are left out."""
    themes: Sequence[Theme] = ()
    """The mistakes that the coach can name."""

    def __post_init__(self) -> None:
        if self.must_solve_in_par is None:
            object.__setattr__(self, "must_solve_in_par", self.lives is not None)
        if self.may_skip is None:
            object.__setattr__(self, "may_skip", self.lives is not None)

    @property
    def label(self) -> str:
        return gettext(self.title)

    @property
    def score_label(self) -> str:
        return gettext(self.score_name)

    @property
    def practice_start_labels(self) -> dict[int, str]:
        return {start_at: gettext(name) for start_at, name in self.practice_starts.items()}

    @cached_property
    def in_training(self) -> "Rules":
        """The same game with no clock and no lives, where any puzzle can be given up."""
        return replace(self, lives=None, time_limit_ms=None, may_skip=True)

    def with_clock(self, percent: int) -> "Rules":
        """The same game with that share of the usual time for each puzzle. 0 is no clock."""
        usual = self.time_limit_ms
        if usual is None or percent == USUAL_CLOCK:
            return self
        if percent == NO_CLOCK:
            return replace(self, time_limit_ms=None)
        return replace(self, time_limit_ms=lambda number: usual(number) * percent // 100)

    def merit(self, score: int) -> int:
        """The score, turned so that more is better."""
        return -score if self.lower_is_better else score
