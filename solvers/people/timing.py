"""How long an unpractised person takes. Thinking grows with a puzzle's difficulty."""

from solvers.people.difficulty import hazard
from solvers.people.fitted import TIMES, Times


def thinking_ms(difficulty: float, times: Times = TIMES) -> float:
    """Until the first move."""
    return times.look_ms + times.plan_ms * hazard(difficulty)


def usual_ms(difficulty: float, par: int, times: Times = TIMES) -> float:
    """Until the last move of a solution in par."""
    return thinking_ms(difficulty, times) + times.move_ms * (par - 1)
