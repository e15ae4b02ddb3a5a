"""Counting runs, a few players at a time.

No index finds runs by their time, but one finds a player's. Going by player also keeps each query
short, and lets the counts of separate steps be added up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day, PuzzleSet
from games.engine.state import ENDED, Phase
from games.runs.models import Mode, Run

LONGEST_PERIOD = 365
RETURNS_AFTER = (1, 7, 30)
PLAYERS_A_QUERY = 50

Key: TypeAlias = tuple[str | int, ...]
Counts: TypeAlias = Counter[tuple[date, Key]]
"""How many of each thing there were on each day."""


class Ending(StrEnum):
    COMPLETED = "completed"
    OUT_OF_LIVES = "out_of_lives"
    LEFT = "left"


class _Run(NamedTuple):
    player_id: int
    begins_at: datetime
    mode: str
    day_id: int | None
    counting: bool
    phase: str
    number: int
    played: int
    lives: int | None
    verdict: str
    hold__finding: str | None
    check_try__passed: bool | None


def count_after(player_id: int, as_of: datetime, most_rows: int) -> tuple[Counts, int | None]:
    """The counts of the next players, and the last one's id unless no player is left."""
    counter, rows = _Counter(as_of), 0
    players = Player.objects.filter(deleted_at=None).order_by("pk").values_list("pk", flat=True)
    runs = Run.objects.filter(number__gt=0, begins_at__lte=as_of).exclude(mode=Mode.TEST)
    while ids := list(players.filter(pk__gt=player_id)[:PLAYERS_A_QUERY]):
        if rows >= most_rows:
            return counter.counts, player_id
        theirs = [_Run(*row) for row in runs.filter(player__in=ids).values_list(*_Run._fields)]
        counter.add(theirs)
        player_id, rows = ids[-1], rows + len(ids) + len(theirs)
    return counter.counts, None


class _Counter:
    def __init__(self, as_of: datetime) -> None:
        self.counts: Counts = Counter()
        self._zone = timezone.get_default_timezone()
        self._first = as_of.astimezone(self._zone).date() - timedelta(days=LONGEST_PERIOD - 1)
        # Where today's runs end would tell which of its secret puzzles are hard.
        days = Day.objects.filter(date__gte=self._first, closes_at__lte=as_of, is_void=False)
        self._closed_days = days.in_bulk()
        self._length_of = cache(lambda set_id: len(PuzzleSet.objects.get(pk=set_id).puzzles))

    def add(self, runs: Iterable[_Run]) -> None:
        """Count all the runs of some players."""
        dates: defaultdict[int, set[date]] = defaultdict(set)
        found: list[tuple[date, Key]] = []
        for run in runs:
            on = run.begins_at.astimezone(self._zone).date()
            dates[run.player_id].add(on)
            if run.phase in ENDED:
                found.extend(self._of_ended_run(run, on))
        for played in dates.values():
            found.extend(_of_player(played))
        self.counts.update(each for each in found if each[0] >= self._first)

    def _of_ended_run(self, run: _Run, on: date) -> Iterator[tuple[date, Key]]:
        if run.mode == Mode.DAILY and (day := self._closed_days.get(run.day_id)):
            yield day.date, ("ending", day.game, run.number, self._ending(run, day))
        if run.hold__finding:
            yield on, ("finding", run.hold__finding)
            yield on, ("verdict", run.verdict)
        elif run.counting and run.phase == Phase.FINISHED:
            yield on, ("finding", "clear")
        if run.check_try__passed is not None:
            yield on, ("check", "passed" if run.check_try__passed else "failed")

    def _ending(self, run: _Run, day: Day) -> Ending:
        if run.lives == 0:
            return Ending.OUT_OF_LIVES
        # A run that is resigned may be finished too, so only the set's length tells them apart.
        if run.played == run.number and run.played == self._length_of(day.puzzle_set_id):
            return Ending.COMPLETED
        return Ending.LEFT


def _of_player(played: set[date]) -> Iterator[tuple[date, Key]]:
    first = min(played)
    for on in played:
        yield on, ("players", "new" if on == first else "returning")
    for days in RETURNS_AFTER:
        if first + timedelta(days=days) in played:
            yield first, ("back", days)


def to_json(counts: Counts) -> list[list[Any]]:
    return [[on.isoformat(), *key, count] for (on, key), count in counts.items()]


def from_json(rows: list[list[Any]]) -> Counts:
    return Counter({(date.fromisoformat(on), tuple(key)): count for on, *key, count in rows})
