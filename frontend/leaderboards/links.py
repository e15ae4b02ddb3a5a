"""The ways from one leaderboard's page to the others."""

from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.dailies.actions.days import today
from games.dailies.models import Day
from games.engine.rules import GAMES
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
        self.today = today(self._game).date
        days = Day.objects.filter(game=self._game, date__lte=self.today)
        self._dates = days.order_by("date").values_list("date", flat=True)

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
        on = self._dates.filter(date__lte=period.last).last() or self.today
        return [
            Tab(str(label), self._step(span, on), span is period.span)
            for span, label in _LABELS.items()
        ]

    def earlier(self) -> str | None:
        if self._board.period.span is Span.FORM:
            return None
        on = self._dates.filter(date__lt=self._board.period.first).last()
        return self._step(self._board.period.span, on) if on else None

    def later(self) -> str | None:
        on = self._dates.filter(date__gt=self._board.period.last).first()
        return self._step(self._board.period.span, on) if on else None

    def _step(self, span: Span, on: date) -> str:
        if span is Span.DAY and on == self.today:
            return self._to(self._game, "today")
        periods = (*periods_of(on), form_until(on))
        return self._to(self._game, next(p.slug for p in periods if p.span is span))

    def _to(self, game: str, slug: str) -> str:
        if league := self._board.league:
            return reverse("league-leaderboard", args=[league.pk, game, slug])
        return reverse("leaderboard", args=[game, slug])
