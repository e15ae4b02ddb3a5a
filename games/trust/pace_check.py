"""Whether puzzles were solved at a pace that no person reaches. docs/trust.md has the reasons.

A delay only makes a move arrive later, so every test here needs something to have come too soon
after the reveal. Short gaps between moves prove nothing: a reconnect delivers them all at once.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from games.engine.history import PlayedPuzzle
from games.engine.rules import Rules
from games.engine.state import Outcome
from games.trust.reasons import Reason

FASTEST_TAP_MS = 40
FASTEST_REACTION_MS = 100
# The credit is the smallest round trip that a few pings met, and a move may do slightly better.
ROUND_TRIP_SLACK_MS = 20
# One lucky flurry on a short puzzle must not hold a run that is otherwise a person's.
CONVINCING_MOVES = 15


def suspicion(rules: Rules, played: Sequence[PlayedPuzzle]) -> str | None:
    """Why the run should be held, in words for its player, or None."""
    reason = beyond_fingers(rules, played)
    return str(reason) if reason else None


def beyond_fingers(rules: Rules, played: Sequence[PlayedPuzzle]) -> Reason | None:
    solved = [puzzle for puzzle in played if puzzle.result.outcome is Outcome.SOLVED]
    suspect = [puzzle for puzzle in solved if is_inhuman(rules, puzzle)]
    moves = _par_of(suspect)
    if moves < 2 or (moves < CONVINCING_MOVES and 2 * moves < _par_of(solved)):
        return None
    seconds = sum(puzzle.result.time_ms for puzzle in suspect) / 1000
    figures = {"suspect": len(suspect), "count": len(solved), "moves": moves, "seconds": seconds}
    return Reason("taps", figures)


def is_inhuman(rules: Rules, puzzle: PlayedPuzzle) -> bool:
    result = puzzle.result
    if result.outcome is not Outcome.SOLVED:
        return False
    fastest_ms = result.attempt.par * rules.taps_a_move * FASTEST_TAP_MS
    return result.time_ms < fastest_ms or _in_step_with_the_server(puzzle)


def _in_step_with_the_server(puzzle: PlayedPuzzle) -> bool:
    """Whether a best line came a move per round trip, leaving no time to read the puzzle."""
    attempt, times = puzzle.result.attempt, puzzle.move_times_ms
    if len(times) != attempt.par or len(times) < 2:
        return False
    usual_gap = median(later - earlier for earlier, later in pairwise(times))
    return all(
        -ROUND_TRIP_SLACK_MS <= wait - attempt.credit_ms < FASTEST_REACTION_MS
        for wait in (times[0], usual_gap)
    )


def _par_of(puzzles: Sequence[PlayedPuzzle]) -> int:
    return sum(puzzle.result.attempt.par for puzzle in puzzles)
