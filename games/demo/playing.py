"""Runs by the model of people, recorded so that many simulated players can share one."""

from random import Random
from statistics import NormalDist
from typing import NamedTuple

from games.engine.events import pack
from games.engine.history import played_puzzles
from games.engine.live import LiveRun
from games.engine.simulation import simulate
from games.engine.state import Course, Outcome, RunState
from solvers.people.fitted import CROWD
from solvers.people.person import Person

_MOST_DELAY_MS = 8000
_PRACTISED_FROM = 0.7
_MOST_PRACTISED = Person(skill=1.5, speed=1.2)


class Recording(NamedTuple):
    """A finished run's log, split at one move so that each copy can delay that move."""

    state: RunState
    head: str
    pause_ms: int
    tail: str
    most_delay_ms: int
    """How much later that move can come, and its puzzle still be solved in time."""

    def log(self, delay_ms: int) -> str:
        return f"{self.head}{self.pause_ms + delay_ms}{self.tail}"


def record(course: Course, skill: float, random: Random) -> Recording:
    """Play the course to its end. Skill is a player's place in the crowd, from 0 to 1."""
    person = _person_at(skill, random)
    return _cut_open(simulate(course, lambda puzzle: person.moves(puzzle, random)))


def _person_at(place: float, random: Random) -> Person:
    """Most are newcomers. Towards the top, practice makes them surer and quicker."""
    talent = NormalDist(0, CROWD.skill_spread).inv_cdf(min(max(place, 0.01), 0.99))
    practice = max(0, (place - _PRACTISED_FROM) / (1 - _PRACTISED_FROM)) ** 3
    return Person(
        skill=talent + practice * _MOST_PRACTISED.skill,
        speed=random.gauss(practice * _MOST_PRACTISED.speed, CROWD.speed_spread),
    )


def _cut_open(live: LiveRun) -> Recording:
    """Cut at the first move of the first puzzle solved. With none, the time is 0 for any copy."""
    cut, slack = 0, 0
    for result, move_times_ms in played_puzzles(live.course, live.events):
        if result.outcome is Outcome.SOLVED:
            first_move_at = result.attempt.revealed_at + move_times_ms[0]
            cut = [event.at for event in live.events].index(first_move_at)
            limit = result.attempt.time_limit_ms
            slack = min(_MOST_DELAY_MS, limit - result.time_ms - 1) if limit else _MOST_DELAY_MS
            break
    head, event = pack(live.events[:cut], since=0), live.events[cut]
    since = live.events[cut - 1].at if cut else 0
    letter, _, tail = pack(live.events[cut:], since).partition(str(event.at - since))
    return Recording(live.state, head + letter, event.at - since, tail, slack)
