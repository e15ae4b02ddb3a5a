"""Where the runs of a race stand. Only their summary columns are read, never a log or a puzzle."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.engine.rules import Rules
from games.engine.state import ENDED, Phase
from games.engine.values import Millis
from games.infra.prepared import Prepared, Slot
from games.races.models import Race
from games.races.queries.aliases import alias
from games.runs.models import Run, Verdict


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
    final_rank: int | None = None
    """As stored when the race finished."""
    hidden_name: str = ""
    """A private player's own name, for as long as `name` is their alias."""

    @property
    def replay_id(self) -> str | None:
        """The run's id, unless it is hidden like its player's name."""
        return None if self.hidden_name else self.run_id

    @property
    def done(self) -> bool:
        return self.phase in ENDED

    @property
    def too_fast(self) -> bool:
        """Whether the run, once ended, was found to have a pace that no person reaches."""
        return self.verdict == Verdict.HELD


class Standing(NamedTuple):
    rank: int
    racer: Racer


_COLUMNS = (
    *("player", "player__name", "lives", "id", "phase", "number", "solved", "score", "time_ms"),
    *("due_ms", "player__is_banned", "verdict", "race_result__rank"),
)


def racers_of(races: Collection[Race]) -> dict[int, list[Racer]]:
    """Each race's runs, by the race's id. Private players have their aliases."""
    racers: dict[int, list[Racer]] = {race.pk: [] for race in races}
    rooms = {race.pk: race.room_id for race in races}
    for race_id, is_private, *columns in _race_runs(list(racers)):
        racer = Racer(*columns)
        if is_private:
            shown = alias(rooms[race_id], racer.player_id)
            racer = racer._replace(name=shown, hidden_name=racer.name)
        racers[race_id].append(racer)
    return racers


@Prepared
def _race_runs(race_ids: Slot) -> QuerySet[Run, Any]:
    return Run.objects.filter(race__in=race_ids).values_list(
        "race", "player__is_private", *_COLUMNS
    )


def race_order(rules: Rules, solved: int, score: int, time_ms: int) -> tuple[int, int, int]:
    """A sort key. Where a low score wins, puzzles solved come first, or an idle racer would win."""
    return -solved if rules.lower_is_better else 0, -rules.merit(score), time_ms


def standings(
    rules: Rules, racers: Sequence[Racer], heat: Collection[str] | None = None
) -> list[Standing]:
    """The standings as they are shown: without banned players and removed runs."""
    shown = [racer for racer in racers if not racer.is_banned and racer.verdict != Verdict.REMOVED]
    return ranked(rules, [racer for racer in shown if heat is None or racer.run_id in heat])


def ranked(rules: Rules, racers: Sequence[Racer]) -> list[Standing]:
    """Equals share a rank. Whoever never saw a puzzle ends behind everyone who did.

    A finished race keeps its stored order, and the ranks close up over racers who are left out.
    """

    def place(racer: Racer) -> tuple[int, ...]:
        if racer.final_rank:
            return (racer.final_rank,)
        never_began = racer.done and not racer.number
        return never_began, *race_order(rules, racer.solved, racer.score, racer.time_ms)

    in_order = sorted(racers, key=lambda racer: (place(racer), racer.player_id, racer.run_id))
    ranks: dict[tuple[int, ...], int] = {}
    return [
        Standing(ranks.setdefault(place(racer), position), racer)
        for position, racer in enumerate(in_order, 1)
    ]
