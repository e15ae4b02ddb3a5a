"""The ways from one leaderboard's page to the others."""

from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.dailies.actions.days import today
from games.dailies.models import Day
from games.engine.rules import GAMES
from games.infra.prepared import Prepared, Slot
from games.leaderboards.periods import Span, form_until, periods_of
from games.leaderboards.queries.leaderboards import Leaderboard

_LABELS = {
    Span.DAY: pgettext_lazy("leaderboard period", "Day"),
    Span.WEEK: pgettext_lazy("leaderboard period", "Week"),
    Span.MONTH: pgettext_lazy("leaderboard period", "Month"),
    # Translators: How well a player has done lately, as in sport.
    Span.FORM: pgettext_lazy("leaderboard period", "Form"),
    Span.ALL_TIME: gettext_lazy("All time"),
    # Translators: Each player's best run.
    Span.BEST: pgettext_lazy("leaderboard period", "Best"),
}


class Tab(NamedTuple):
    label: str
    href: str
    is_current: bool


class Links:
    """Each leads to a day that had a daily, and stays inside the league if there is one."""

    def __init__(self, board: Leaderboard) -> None:
        self._board = board
        self._game = board.rules.name
        day = board.day
        is_current = day and day.opens_at <= timezone.now() < day.ends_at
        self.today = day.date if day and is_current else today(self._game).date

    @cached_property
    def _nearest(self) -> tuple[date | None, ...]:
        """The last daily before the period, the last up to its end, and the first after it."""
        period = self._board.period
        first, last = (
            min(period.first, self.today + timedelta(days=1)),
            min(period.last, self.today),
        )
        return tuple(_nearest_dailies(self._game, first, last, self.today)[0])

    @property
    def permanent(self) -> str:
        """This leaderboard's address, which unlike `today` means the same tomorrow."""
        return self._to(self._game, self._board.period.slug)

    @property
    def current(self) -> str:
        return self._to(self._game, "today")

    def games(self) -> list[Tab]:
        day, slug = self._board.day, self._board.period.slug
        having = set(GAMES)
        if day and day.date == self.today:
            slug = "today"
        elif day:
            having = set(Day.objects.filter(date=day.date).values_list("game", flat=True))
        return [
            Tab(
                rules.label, self._to(game, slug if game in having else "today"), game == self._game
            )
            for game, rules in GAMES.items()
        ]

    def spans(self) -> list[Tab]:
        period = self._board.period
        on = self._nearest[1] or self.today
        return [
            Tab(str(label), self._step(span, on), span is period.span)
            for span, label in _LABELS.items()
        ]

    def earlier(self) -> str | None:
        if self._board.period.span is Span.FORM:
            return None
        on = self._nearest[0]
        return self._step(self._board.period.span, on) if on else None

    def later(self) -> str | None:
        on = self._nearest[2]
        return self._step(self._board.period.span, on) if on else None

    def _step(self, span: Span, on: date) -> str:
        if span is Span.DAY and on == self.today:
            return self._to(self._game, "today")
        periods = (*periods_of(on), form_until(on))
        return self._to(self._game, next(p.slug for p in periods if p.span is span))

    def _to(self, game: str, slug: str) -> str:
        league = self._board.league
        return _address(league.pk if league else None, game, slug)


@lru_cache(maxsize=2048)
def _address(league_id: str | None, game: str, slug: str) -> str:
    if league_id:
        return reverse("league-leaderboard", args=[league_id, game, slug])
    return reverse("leaderboard", args=[game, slug])


@Prepared
def _nearest_dailies(game: Slot, first: Slot, last: Slot, today: Slot) -> QuerySet[Day, Any]:
    dates = Day.objects.filter(game=game).order_by("-date").values("date")
    return Day.objects.filter(game=game, date=today).values_list(
        Subquery(dates.filter(date__lt=first)[:1]),
        Subquery(dates.filter(date__lte=last)[:1]),
        Subquery(dates.filter(date__gt=last, date__lte=today).reverse()[:1]),
    )
