"""The query string that picks a gradebook's columns, the same in the API and on the site."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.rules import GAMES
from games.errors import BadInputError
from games.web.dates import parse_date
from solvers.language import joined

USUAL_DAYS = 7
MOST_DAYS = 366
_EARLIEST = date(2000, 1, 1)


class Kind(StrEnum):
    ALL = "all"
    EVENTS = "events"
    DAILIES = "dailies"


class Selection(NamedTuple):
    """With no dates, it is every event and the last week's dailies."""

    kind: Kind = Kind.ALL
    game: str | None = None
    first: date | None = None
    last: date | None = None
    event_id: str | None = None
    """One event, and nothing else."""

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Self:
        kind, game = query.get("kind") or Kind.ALL, query.get("game") or None
        if kind not in list(Kind):
            raise BadInputError(_not_among("kind", Kind))
        if game and game not in GAMES:
            raise BadInputError(_not_among("game", GAMES))
        first, last = (_date(query.get(name, "").strip()) for name in ("from", "to"))
        if first and last and last < first:
            raise BadInputError(_("The last date is before the first."))
        selection = cls(Kind(kind), game, first, last, query.get("event") or None)
        start, end = selection.daily_dates()
        if selection.has_dailies and (end - start).days >= MOST_DAYS:
            message = ngettext(
                "The gradebook shows %(count)s day of dailies at a time.",
                "The gradebook shows %(count)s days of dailies at a time.",
                MOST_DAYS,
            )
            raise BadInputError(message % {"count": MOST_DAYS})
        return selection

    @property
    def games(self) -> list[str]:
        return [self.game] if self.game else list(GAMES)

    @property
    def has_dailies(self) -> bool:
        return self.kind is not Kind.EVENTS and self.event_id is None

    def daily_dates(self) -> tuple[date, date]:
        last = min(self.last or date.max, timezone.localdate())
        return self.first or last - timedelta(days=USUAL_DAYS - 1), last

    def query(self) -> dict[str, str]:
        """What `read` would make it from."""
        kind = None if self.kind is Kind.ALL else self.kind
        values = (kind, self.game, self.first, self.last, self.event_id)
        named = zip(("kind", "game", "from", "to", "event"), values, strict=True)
        return {name: str(value) for name, value in named if value}


def _not_among(field: str, choices: Iterable[str]) -> str:
    return f"{field}: " + _("Choose one of %(choices)s.") % {"choices": joined(choices)}


def _date(text: str) -> date | None:
    on = parse_date(text) if text else None
    if on and on < _EARLIEST:
        raise BadInputError(_("A date is in %(year)s or later.") % {"year": _EARLIEST.year})
    return on
