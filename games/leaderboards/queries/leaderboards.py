"""Reading a leaderboard. Every rank that the site shows comes from here."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.names import DEMO_PREFIX
from games.accounts.queries.names import player_named
from games.dailies.models import Day, Event
from games.engine.rules import Rules
from games.errors import NotFoundError
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import ScoreCount
from games.leaderboards.periods import Period, Span
from games.leaderboards.queries.rankings import (
    GroupRanking,
    Listed,
    PlayerGroup,
    Ranking,
    SiteRanking,
)
from games.leaderboards.queries.results import event_standings, guest_results
from games.leaderboards.scoring import Place, Standing, board_name, private_board, standings

PAGE_SIZE = 50

_PUBLISHED_FIELDS = ("rank", "name", "points", "score", "time_ms", "run")
"""These are the first of a row's fields, in the same order."""


class Row(NamedTuple):
    rank: int
    name: str
    points: int
    score: int | None
    time_ms: int
    run: str | None
    place: Place
    listed_name: str = ""
    """From a league's roster, and so only on that league's leaderboards."""

    @property
    def simulated(self) -> bool:
        return self.name.startswith(DEMO_PREFIX)

    def to_json(self) -> dict[str, object]:
        return dict(zip(_PUBLISHED_FIELDS, self, strict=False))


class Page(NamedTuple):
    rows: list[Row]
    has_previous: bool
    has_next: bool
    centre: int | None = None
    """The id of the player that the page was asked to be around."""
    out_of: int | None = None
    """The leaderboard's size, if it was read with the page."""


class Placing(NamedTuple):
    rank: int
    out_of: int

    @property
    def percentile(self) -> int:
        """The share of the other players, from 0 to 100, who did no better."""
        others = self.out_of - 1
        return 100 * (self.out_of - self.rank) // others if others else 100


@dataclass(frozen=True)
class Leaderboard:
    """One game over one period, for the length of a request. Get one from `settled_leaderboard`."""

    rules: Rules
    period: Period
    day: Day | None = None
    league: PlayerGroup | None = None
    event: Event | None = None

    @property
    def name(self) -> str:
        return board_name(self.rules.name, self.period)

    @property
    def contest(self) -> Day | Event | None:
        return self.day or self.event

    @cached_property
    def _listed_names(self) -> dict[int, str]:
        return self.league.listed_names() if self.league else {}

    @cached_property
    def _ranking(self) -> Ranking:
        return GroupRanking(self.name, self.league) if self.league else SiteRanking(self.name)

    def count(self) -> int:
        return self._ranking.size()

    def lists(self, player: Player) -> bool:
        """Whether it shows the player: never a guest, and a private one only in a league."""
        return not player.is_guest and (self.league is not None or not player.is_private)

    def row_of(self, player: Player) -> Row | None:
        """The player's row as of now. One whom it does not list gets the row they would have."""
        if player.is_guest:
            listed = self._guest_row(player)
        elif self.lists(player):
            listed = self._ranking.find(player.pk)
        else:
            # The stamp that comes with it is not this leaderboard's.
            listed = SiteRanking(private_board(self.name)).find(player.pk)
            listed = listed and listed._replace(stamp=None)
        return self._ranked([listed])[0] if listed else None

    def placing_of(self, player: Player) -> Placing | None:
        """The player's rank, out of a field that includes them even if they are not listed."""
        row, unlisted = self.row_of(player), not self.lists(player)
        return Placing(row.rank, max(row.rank, self.count() + unlisted)) if row else None

    def histogram(self) -> dict[int, int]:
        """How many of the site's players have each score on a day, from the lowest score up."""
        counts = _score_counts(self.name)
        # Turning a score into a merit is its own inverse.
        return dict(sorted((self.rules.merit(merit), players) for merit, players in counts))

    def page_after(self, place: Place | None = None, limit: int = PAGE_SIZE) -> Page:
        """The rows that follow a place, or the top."""
        listed = self._ranking.after(place, limit + 1)
        at_top = place is None or not (listed and self._ranking.before(listed[0].place, 1))
        rows, size = self._ranked(listed[:limit], at_top), listed[0].size if listed else None
        return Page(rows, not at_top, len(listed) > limit, out_of=size)

    def page_before(self, place: Place, limit: int = PAGE_SIZE) -> Page:
        listed = self._ranking.before(place, limit + 1)
        at_top, listed = len(listed) <= limit, listed[-limit:]
        has_next = bool(listed and self._ranking.after(listed[-1].place, 1))
        return Page(self._ranked(listed, at_top), not at_top, has_next)

    def page_around(self, name: str, limit: int = PAGE_SIZE) -> Page:
        """A page with the named player as near its middle as the ends allow."""
        centre = self._find_name(name)
        # One more than half a page on each side tells whether there are further pages.
        half = limit // 2 + 1
        above = self._ranking.before(centre.place, half)
        below = self._ranking.after(centre.place, half if len(above) == half else limit)
        if len(below) < half:
            above = self._ranking.before(centre.place, limit)
        listed = [*above, centre, *below]
        start = max(0, min(len(above) - (limit - 1) // 2, len(listed) - limit))
        end = start + limit
        rows = self._ranked(listed[start:end], at_top=start == 0)
        return Page(rows, start > 0, end < len(listed), centre.place.player_id, centre.size)

    def rows_beginning(self, text: str, limit: int) -> list[Row]:
        """The best rows whose names begin so. They are no neighbours, so each is ranked alone."""
        return [self._ranked([row])[0] for row in self._ranking.beginning(text, limit)]

    def _find_name(self, name: str) -> Listed:
        if listed := self._ranking.find_name(name):
            return listed
        player = player_named(name)
        if player is None or not (listed := self._ranking.find(player.pk)):
            raise NotFoundError(_("Nobody of that name is on this leaderboard."))
        return listed

    def _guest_row(self, guest: Player) -> Listed | None:
        standing = self._standing_with_an_account(guest)
        return standing and Listed(Place(standing.sort_key, guest.pk), guest.name, standing)

    def _standing_with_an_account(self, guest: Player) -> Standing | None:
        if self.event:
            runs = guest.runs.rankable_in_events().filter(event=self.event)
            return next((found[-1] for found in event_standings(runs, self.rules.name)), None)
        # Signing up would not bring the days that have closed to the longer periods.
        open_at = None if self.period.span is Span.DAY else timezone.now()
        results = guest_results(guest.pk, self.rules.name, open_at)
        today = self.period.last if self.period.span is Span.FORM else None
        return standings(self.rules, results, today).get(self.period)

    def _ranked(self, listed: list[Listed], at_top: bool = False) -> list[Row]:
        """Rank neighbouring rows. Only the first needs looking up: the rest follow from it."""
        if not listed:
            return []
        keys = [row.place.sort_key for row in listed]
        ahead, tied = (0, 0) if at_top else self._ranking.locate(keys[0], listed[0].stamp)
        tied_off_page = max(0, tied - keys.count(keys[0]))
        ranks = {keys[0]: ahead + 1}
        for position, key in enumerate(keys, ahead + tied_off_page + 1):
            ranks.setdefault(key, position)
        known_as = self._listed_names.get
        return [
            Row(ranks[key], name, points, score, time_ms, run, place, known_as(place.player_id, ""))
            for place, name, (key, points, time_ms, score, run), _stamp, _size in listed
        ]


@Prepared
def _score_counts(board: Slot) -> QuerySet[ScoreCount, tuple[int, int]]:
    return ScoreCount.objects.filter(board=board, players__gt=0).values_list("merit", "players")
