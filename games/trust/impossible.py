"""Play that no person produces. docs/trust.md gives the reasons for the thresholds.

A bad network only makes moves later, and so can only lengthen a puzzle's time. No test here rests
on a short gap between two moves, because a reconnect delivers many at once.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.trust.pace_check import beyond_fingers
from games.trust.reasons import Reason
from games.trust.trials import Trial, surprise_of


class Limit(NamedTuple):
    """Nobody solves so many puzzles, so unlikely to be luck, so many times as quickly as others."""

    quickness: int
    puzzles: int
    surprise: float


LIMITS = (
    Limit(quickness=24, puzzles=4, surprise=0),
    Limit(quickness=24, puzzles=2, surprise=5),
    Limit(quickness=14, puzzles=5, surprise=12),
)
SHORTEST_LOOK_MS = 900
_SURPRISE_WITHOUT_A_LOOK = 15


def impossible_play(trials: Sequence[Trial]) -> list[Reason]:
    """Every reason why no person played these puzzles."""
    # Rating a fresh puzzle takes milliseconds, and the slower ones are within every limit.
    hurried = [
        each for each in trials if each.solved and each.time_ms < each.par * SHORTEST_LOOK_MS
    ]
    if not hurried:
        return []
    found = (_beyond_fingers(trials), _beyond_a_limit(hurried), _without_a_look(hurried))
    return [reason for reason in found if reason]


def _beyond_fingers(trials: Sequence[Trial]) -> Reason | None:
    return beyond_fingers(trials[0].rules, [each.played for each in trials])


def _beyond_a_limit(trials: Sequence[Trial]) -> Reason | None:
    for limit in LIMITS:
        quick = [each for each in trials if each.quickness >= limit.quickness]
        if len(quick) >= limit.puzzles and surprise_of(quick) >= limit.surprise:
            figures = {
                "count": len(quick),
                "times": limit.quickness,
                "seconds": sum(each.time_ms for each in quick) / 1000,
                "usual_seconds": round(sum(each.usual_ms for each in quick) / 1000),
            }
            return Reason("quick", figures)
    return None


def _without_a_look(trials: Sequence[Trial]) -> Reason | None:
    unbroken = [each for each in trials if max(each.pauses_ms, default=0) < SHORTEST_LOOK_MS]
    if surprise_of(unbroken) < _SURPRISE_WITHOUT_A_LOOK:
        return None
    return Reason("no_pause", {"count": len(unbroken), "pause": SHORTEST_LOOK_MS / 1000})
