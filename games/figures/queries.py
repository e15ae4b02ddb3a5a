"""The tables of figures for a period, read from a census."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.engine.rules import GAMES
from games.figures.counting import RETURNS_AFTER, Ending, Key, from_json
from games.figures.models import Census
from games.runs.models import Verdict

_FEWEST_DAYS = 7


class Table(NamedTuple):
    header: Sequence[str]
    """The names in a download, which are never translated."""
    rows: dict[date, list[int | None]] | dict[int, list[int | None]]
    """By day or by puzzle, which is the first column. None is not yet known."""

    def column(self, name: str) -> list[int | None]:
        return [row[self.header.index(name) - 1] for row in self.rows.values()]

    def total(self, name: str) -> int:
        return sum(filter(None, self.column(name)))


class Period:
    """The last so many days of a census. It leaves out those before anyone played."""

    def __init__(self, census: Census, days: int) -> None:
        self._counts = from_json(census.counts)
        self.last = timezone.localdate(census.as_of, timezone.get_default_timezone())
        first_play = min((on for on, _ in self._counts), default=self.last)
        days = min(days, max(_FEWEST_DAYS, (self.last - first_play).days + 1))
        self.dates = [self.last - timedelta(days=back) for back in reversed(range(days))]
        self.first = self.dates[0]
        self._totals: Counter[Key] = Counter()
        for (on, key), count in self._counts.items():
            if on >= self.first:
                self._totals[key] += count

    def tables(self) -> dict[str, Table]:
        """Each by the name of its download."""
        return {
            "players": self._players(),
            "returns": self._returns(),
            **{f"endings-{game}": self._endings(game) for game in GAMES},
            "findings": self._daily("finding", "clear", "confirm", "hold"),
            "checks": self._daily("check", "passed", "failed"),
        }

    def verdicts(self) -> dict[str, int]:
        """Where the runs that were held stand now."""
        known = (Verdict.CLEARED, Verdict.REMOVED, Verdict.HELD)
        return {verdict.value: self._totals["verdict", verdict.value] for verdict in known}

    def _daily(self, thing: str, *kinds: str) -> Table:
        rows: dict[date, list[int | None]] = {
            on: [self._counts[on, (thing, kind)] for kind in kinds] for on in self.dates
        }
        return Table(("date", *kinds), rows)

    def _players(self) -> Table:
        rows: dict[date, list[int | None]] = {}
        for on in self.dates:
            new, returning = (self._counts[on, ("players", kind)] for kind in ("new", "returning"))
            rows[on] = [new + returning, new, returning]
        return Table(("date", "players", "new", "returning"), rows)

    def _returns(self) -> Table:
        def back(on: date, days: int) -> int | None:
            is_over = on + timedelta(days=days) < self.last
            return self._counts[on, ("back", days)] if is_over else None

        rows = {
            on: [self._counts[on, ("players", "new")], *(back(on, days) for days in RETURNS_AFTER)]
            for on in self.dates
        }
        return Table(("date", "new", *(f"back_after_{days}" for days in RETURNS_AFTER)), rows)

    def _endings(self, game: str) -> Table:
        reached = [int(key[2]) for key in self._totals if key[:2] == ("ending", game)]
        rows: dict[int, list[int | None]] = {
            number: [self._totals["ending", game, number, ending.value] for ending in Ending]
            for number in range(1, max(reached, default=0) + 1)
        }
        return Table(("puzzle", *(ending.value for ending in Ending)), rows)
