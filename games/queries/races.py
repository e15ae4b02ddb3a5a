"""Where the runs of a race stand. Only their summary columns are read, never a log or a puzzle."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.actions.settling import GRACE_MS, settle_overdue
from games.clock import Millis, now_ms
from games.models import Mode, Race, Run, Verdict
from games.prepared import Prepared, Slot
from games.rules import Rules
from games.state import ENDED, Phase


class Racer(NamedTuple):
    player_id: int
    name: str
    lives: int | None
    run_id: str | None = None
    phase: str = Phase.READY
    number: int = 0
    solved: int = 0
    score: int = 0
    time_ms: int = 0
    due_ms: Millis | None = None
    is_banned: bool = False
    verdict: str = Verdict.NONE

    @property
    def done(self) -> bool:
        return self.phase in ENDED


class Standing(NamedTuple):
    rank: int
    racer: Racer


_COLUMNS = (
    *("player", "player__name", "lives", "id", "phase", "number", "solved", "score", "time_ms"),
    *("due_ms", "player__is_banned", "verdict"),
)


def racers_of(races: Collection[Race]) -> dict[int, list[Racer]]:
    """Each race's runs, settled, by the id of its set."""
    set_ids = [race.puzzle_set_id for race in races]
    rows = _read(set_ids)
    overdue = now_ms() - GRACE_MS
    if any(racer.due_ms is not None and racer.due_ms <= overdue for _, racer in rows):
        settle_overdue(Run.objects.filter(puzzle_set__in=set_ids, mode=Mode.RACE))
        rows = _read(set_ids)
    racers: dict[int, list[Racer]] = {set_id: [] for set_id in set_ids}
    for set_id, racer in rows:
        racers[set_id].append(racer)
    return racers


def _read(set_ids: list[int]) -> list[tuple[int, Racer]]:
    return [(row[0], Racer(*row[1:])) for row in _race_runs(set_ids)]


@Prepared
def _race_runs(set_ids: Slot) -> QuerySet[Run, Any]:
    runs = Run.objects.filter(puzzle_set__in=set_ids, mode=Mode.RACE)
    return runs.values_list("puzzle_set", *_COLUMNS)


def race_order(rules: Rules, solved: int, score: int, time_ms: int) -> tuple[int, int, int]:
    """Smaller is ahead. Where a low score wins, doing nothing would, so puzzles count first."""
    return -solved if rules.lower_is_better else 0, -rules.merit(score), time_ms


def standings(rules: Rules, racers: Sequence[Racer]) -> list[Standing]:
    """Equals share a rank. Whoever never saw a puzzle ends behind everyone who did."""

    def place(racer: Racer) -> tuple[int, ...]:
        never_began = racer.done and not racer.number
        return never_began, *race_order(rules, racer.solved, racer.score, racer.time_ms)

    shown = [racer for racer in racers if not racer.is_banned and racer.verdict != Verdict.REMOVED]
    shown.sort(key=lambda racer: (place(racer), racer.player_id, racer.run_id))
    ranks: dict[tuple[int, ...], int] = {}
    return [
        Standing(ranks.setdefault(place(racer), position), racer)
        for position, racer in enumerate(shown, 1)
    ]
