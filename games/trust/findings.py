"""What a run's play says about it. docs/trust.md gives the reasons and the measured rates."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.trust.impossible import impossible_play
from games.trust.reasons import Reason
from games.trust.trials import Trial, level_of, levels_from_each, surprise_of

RARE_LEVEL = 0.95
"""From here on, a player is asked to confirm a run."""
MARGIN = 0.55
"""How far above the level that they have shown a player may go on a good day."""
_PAR_MARGIN = 1.3
# A run's end is also judged by itself, in case a program took over. Some end of any run looks
# better than the whole by chance, so this much is taken off its level.
_LUCK_OF_AN_END = 0.4
_GOOD_LEVEL, _GOOD_SURPRISE = 0.2, 4


class Kind(StrEnum):
    CLEAR = "clear"
    CONFIRM = "confirm"
    HOLD = "hold"


class Showing(NamedTuple):
    """What some play shows of its player."""

    level: float
    hardest_par: int

    def vouches_for(self, other: "Showing") -> bool:
        """Easy puzzles, however quickly solved, say little about hard ones."""
        return (
            other.level <= self.level + MARGIN
            and other.hardest_par <= self.hardest_par * _PAR_MARGIN
        )


class Finding(NamedTuple):
    kind: Kind
    showing: Showing
    reasons: list[Reason]


def showing_of(trials: Sequence[Trial]) -> Showing:
    return Showing(level_of(trials), max((each.par for each in trials if each.solved), default=0))


def is_good(trials: Sequence[Trial]) -> bool:
    """Whether the run is well above the median newcomer's."""
    return level_of(trials) >= _GOOD_LEVEL and surprise_of(trials) >= _GOOD_SURPRISE


def judge(trials: Sequence[Trial], *, is_repeat: bool = False) -> Finding:
    """The finding for a player with no history. A repeat beat another run in the same browser."""
    whole, *ends = levels_from_each(trials)
    levels = [whole, *(level - _LUCK_OF_AN_END for level in ends)]
    showing = Showing(max(levels), showing_of(trials).hardest_par)
    if reasons := impossible_play(trials):
        return Finding(Kind.HOLD, showing, reasons)
    if showing.level >= RARE_LEVEL:
        reasons.append(_rarity(trials, first=levels.index(showing.level)))
    if is_repeat and is_good(trials):
        reasons.append(Reason("repeat", {}))
    return Finding(Kind.CONFIRM if reasons else Kind.CLEAR, showing, reasons)


def _rarity(trials: Sequence[Trial], first: int) -> Reason:
    figures = {
        "first": first + 1,
        "last": len(trials),
        "slips": round(sum(each.slips for each in trials[first:])),
        "expected": round(sum(each.expected_slips for each in trials[first:])),
    }
    return Reason("rare", figures)
