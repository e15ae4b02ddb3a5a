"""One daily or event as a simulated crowd plays it."""

from operator import itemgetter
from random import Random
from statistics import NormalDist
from typing import Any

from django.db import connection

from games.dailies.models import Day, Event
from games.demo.playing import record
from games.engine.rules import rules_for
from games.engine.state import Course
from games.infra.clock import from_ms, now_ms, to_ms
from games.leaderboards.scoring import DayResult
from games.runs.models import Mode

_SAME_FOR_ALL = (
    "game",
    "mode",
    "day_id",
    "event_id",
    "puzzle_set_id",
    "closes_at",
    "counting",
    "fresh",
)
_FROM_STATE = ("seq", "phase", "number", "score", "lives", "solved", "played")
_OWN = ("id", "player_id", "begins_at", "ended_at", "log", "time_ms")
RUN_FIELDS = (*_OWN, *_FROM_STATE, *_SAME_FOR_ALL)

_result_in = itemgetter(*map(RUN_FIELDS.index, ("id", "score", "time_ms")))
_BELL = NormalDist()


class SimulatedContest:
    """Playing a million runs would take hours, so players draw from a pool of recorded ones."""

    def __init__(self, day: Day | Event, players: int, random: Random) -> None:
        self._random = random
        self._adapt = connection.ops.adapt_datetimefield_value
        self._opens_at, self._latest = to_ms(day.opens_at), min(now_ms(), to_ms(day.ends_at))
        is_daily = isinstance(day, Day)
        kind = (Mode.DAILY.value, day.pk, None) if is_daily else (Mode.EVENT.value, None, day.pk)
        self._same_for_all = (
            *(day.game, *kind, day.puzzle_set_id),
            *(self._adapt(day.closes_at), True, is_daily and not day.puzzle_set.curated),
        )
        course = Course(rules_for(day.game), day.puzzle_set.puzzles, begins_at=0)
        size = min(players, max(60, min(1000, players // 10)))
        self._pool = [record(course, (place + 0.5) / size, random) for place in range(size)]

    def run_of(self, player_id: int, skill: float) -> tuple[Any, ...]:
        """A run's values for RUN_FIELDS. Skill is in standard deviations."""
        random = self._random
        form = _BELL.cdf(0.9 * skill + 0.44 * random.gauss(0, 1))
        recording = self._pool[min(int(form * len(self._pool)), len(self._pool) - 1)]
        state, delay_ms = recording.state, int(random.random() * recording.most_delay_ms)
        length_ms, time_ms = state.at + delay_ms, state.time_ms + delay_ms
        spare_ms = max(0, self._latest - self._opens_at - length_ms)
        begins_at = self._opens_at + int(random.random() * spare_ms)
        run_id = random.randbytes(10).hex()
        return (
            *(run_id, player_id, self._adapt(from_ms(begins_at))),
            *(self._adapt(from_ms(begins_at + length_ms)), recording.log(delay_ms), time_ms),
            *(state.seq, state.phase.value, state.number, state.score, state.lives),
            *(state.solved, state.played, *self._same_for_all),
        )


class SimulatedDaily(SimulatedContest):
    def __init__(self, day: Day, players: int, random: Random) -> None:
        super().__init__(day, players, random)
        self.day, self._generator = day, day.puzzle_set.generator

    def play(self, player_id: int, skill: float) -> tuple[tuple[Any, ...], DayResult]:
        """The same with its result."""
        run = self.run_of(player_id, skill)
        run_id, score, time_ms = _result_in(run)
        return run, DayResult(self.day.date, run_id, score, time_ms, self._generator)
