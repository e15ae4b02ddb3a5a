"""How one puzzle moves a rating: Weng and Lin's Bayesian Bradley-Terry update, from OpenSkill."""

from math import exp, hypot, log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

MEDIAN_NEWCOMER = 1500
POINTS_A_SKILL = 200
"""So many points higher, a player slips e times less often."""
LOWEST = 100
MOST_DEVIATION = 350

# With this scale the method's curve has the slope of the model's where seven in ten are solved.
_SCALE = POINTS_A_SKILL / 1.19
_DRIFT_A_PUZZLE = 8
_DRIFT_A_DAY = 10
_NEVER_CERTAIN = 1e-6
# OpenSkill slows the fall of a deviation by default, to allow for rivals whose ratings are guesses.
_METHOD = BradleyTerryFull(beta=_SCALE / sqrt(2), tau=_DRIFT_A_PUZZLE, gamma=lambda *_: 1.0)


class Rating(NamedTuple):
    value: float = MEDIAN_NEWCOMER
    deviation: float = MOST_DEVIATION

    @property
    def skill(self) -> float:
        """In the units of `solvers.people.person.Person`."""
        return (self.value - MEDIAN_NEWCOMER) / POINTS_A_SKILL

    def chance(self, difficulty: float) -> float:
        """Of solving such a puzzle in par."""
        return float(difficulty ** exp(-self.skill))

    def after(self, difficulty: float, in_par: bool) -> "Rating":
        """The puzzle plays as a rival whom the player beats as often as they would solve it."""
        chance = min(max(self.chance(difficulty), _NEVER_CERTAIN), 1 - _NEVER_CERTAIN)
        rival = self.value - _SCALE * log(chance / (1 - chance))
        sides = [[_METHOD.rating(*self)], [_METHOD.rating(rival, 0)]]
        [player], _ = _METHOD.rate(sides, ranks=[1, 2] if in_par else [2, 1])
        return Rating(max(player.mu, LOWEST), min(player.sigma, MOST_DEVIATION))

    def rested(self, days: float) -> "Rating":
        """The same value, less sure of itself after so long without a rated puzzle."""
        deviation = hypot(self.deviation, _DRIFT_A_DAY * sqrt(max(days, 0)))
        return Rating(self.value, min(deviation, MOST_DEVIATION))
