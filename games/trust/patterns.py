"""What stands out over many days, in runs that each looked ordinary. None of it holds a run."""

from collections.abc import Sequence, Set
from math import exp, log, sqrt
from statistics import fmean, linear_regression, pstdev

from games.trust.reasons import Reason
from games.trust.trials import Trial, level_of
from solvers.people.timing import thinking_ms

DAYS = 14
"""How far back a player's dailies are looked at."""
FEWEST_DAYS = 5
FEWEST_SHARED_DAYS = 3
_FEWEST_PUZZLES = 20
# People's thinking follows the model's with a slope of 1. It must be clearly below this.
_EVEN_SLOPE, _STANDARD_ERRORS = 0.45, 2.5
_FAR_ABOVE = 1.0


def even_thinking(dailies: Sequence[Sequence[Trial]]) -> Reason | None:
    """Whether the wait before the first move ignores how hard the puzzle is."""
    solved = [each for daily in dailies for each in daily if each.solved and each.pauses_ms]
    people = [log(thinking_ms(each.difficulty)) for each in solved]
    if len(dailies) < FEWEST_DAYS or len(solved) < _FEWEST_PUZZLES or not pstdev(people):
        return None
    own = [log(max(1, each.pauses_ms[0])) for each in solved]
    slope, intercept = linear_regression(people, own)
    scatter = pstdev(y - slope * x - intercept for x, y in zip(people, own, strict=True))
    if slope + _STANDARD_ERRORS * scatter / (pstdev(people) * sqrt(len(own))) > _EVEN_SLOPE:
        return None
    people.sort()
    third = len(people) // 3
    times = exp(fmean(people[-third:]) - fmean(people[:third]))
    return Reason("even_thinking", {"days": len(dailies), "times": times})


def above_fresh_play(dailies: Sequence[Sequence[Trial]], fresh: Sequence[Trial]) -> Reason | None:
    """Whether the dailies are far better than play on puzzles that nobody could have scouted."""
    if len(dailies) < FEWEST_DAYS or len(fresh) < _FEWEST_PUZZLES:
        return None
    lead = fmean(level_of(daily) for daily in dailies) - level_of(fresh)
    if lead < _FAR_ABOVE:
        return None
    return Reason("above_fresh_play", {"days": len(dailies), "times": exp(lead)})


def shared_browser(earlier_players: Sequence[Set[int]]) -> Reason | None:
    """Takes, for each day, who began the daily in the player's browser before they did."""
    shared = [players for players in earlier_players if players]
    if len(shared) < FEWEST_SHARED_DAYS:
        return None
    return Reason("shared_browser", {"days": len(shared), "players": len(set().union(*shared))})
