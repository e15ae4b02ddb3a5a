"""The address of an embedded board, and the HTML that a club pastes into its page."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple, Self

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.errors import BadInputError
from games.infra.language import isolate
from games.leaderboards import paging
from games.leaderboards.periods import Period, day_of, month_of, week_of
from games.leaderboards.queries.leaderboards import Leaderboard
from games.leagues.models import League
from games.site.queries import site_settings

THEMES = {
    "auto": pgettext_lazy("colour scheme", "Automatic"),
    "light": pgettext_lazy("colour scheme", "Light"),
    "dark": pgettext_lazy("colour scheme", "Dark"),
}
USUAL_ROWS, MOST_ROWS = 10, 50
OFFERED_ROWS = (3, 5, 10, 20)
ROLLING: dict[str, Callable[[date], Period]] = {"today": day_of, "week": week_of, "month": month_of}
"""The names of boards that move on with the date."""

# As leaderboards/embed.css draws them.
ROW_PIXELS, FRAME_PIXELS = 44, 138


class Options(NamedTuple):
    theme: str = "auto"
    limit: int = USUAL_ROWS

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Self:
        theme = query.get("theme", "auto")
        if theme not in THEMES:
            # Translators: light, dark and auto are typed as they are.
            raise BadInputError("theme: " + _("Give light, dark or auto."))
        return cls(theme, min(paging.page_size({"limit": str(USUAL_ROWS), **query}), MOST_ROWS))


class Snippet(NamedTuple):
    """For `leaderboards/embeds/_snippet.html`."""

    address: str
    title: str
    is_rolling: bool
    usual_rows: int = USUAL_ROWS

    @property
    def code(self) -> str:
        code = format_html(
            '<iframe src="{}" title="{}" height="{}" loading="lazy"'
            ' style="width:100%;max-width:480px;border:0;border-radius:14px"></iframe>',
            self.address,
            self.title,
            _height(self.usual_rows),
        )
        return "".join(code)  # No longer marked safe, so that the page shows it as text.

    @property
    def themes(self) -> Mapping[str, object]:
        return THEMES

    @property
    def heights(self) -> dict[int, int]:
        return {rows: _height(rows) for rows in OFFERED_ROWS}


def snippet_of(request: HttpRequest, board: Leaderboard, today: date) -> Snippet | None:
    """None for a league that has not turned embedding on."""
    name, rolling = site_settings().name, _rolling_name(board, today)
    where = [board.rules.name, rolling or board.period.slug]
    if not isinstance(board.league, League):
        path = reverse("embed", args=where)
    elif board.league.embed_key:
        name = board.league.name
        path = reverse("league-embed", args=[board.league.embed_key, *where])
    else:
        return None
    # Translators: name is that of the site or of a league.
    title = _("%(name)s: %(game)s leaderboard") % {"name": isolate(name), "game": board.rules.label}
    return Snippet(request.build_absolute_uri(path), title, is_rolling=rolling is not None)


def _rolling_name(board: Leaderboard, today: date) -> str | None:
    return next((name for name, of in ROLLING.items() if of(today) == board.period), None)


def _height(rows: int) -> int:
    return FRAME_PIXELS + rows * ROW_PIXELS
