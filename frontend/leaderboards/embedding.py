"""The address of an embedded board, and the HTML that a club pastes into its page."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple, Self

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.errors import BadInputError
from games.infra.language import isolate
from games.leaderboards import paging
from games.leaderboards.periods import day_of, month_of, week_of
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
ROLLING = {"today": day_of, "week": week_of, "month": month_of}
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


def snippet_context(request: HttpRequest, board: Leaderboard, today: date) -> dict[str, Any] | None:
    """For `leaderboards/embeds/_snippet.html`. None for a league that has not turned it on."""
    name, rolling = site_settings().name, _rolling_name(board, today)
    where = [board.rules.name, rolling or board.period.slug]
    if not isinstance(board.league, League):
        path = reverse("embed", args=where)
    elif board.league.embed_key:
        name, path = (
            board.league.name,
            reverse("league-embed", args=[board.league.embed_key, *where]),
        )
    else:
        return None
    address = request.build_absolute_uri(path)
    # Translators: name is that of the site or of a league.
    title = _("%(name)s: %(game)s leaderboard") % {"name": isolate(name), "game": board.rules.label}
    code = format_html(
        '<iframe src="{}" title="{}" height="{}" loading="lazy"'
        ' style="width:100%;max-width:480px;border:0;border-radius:14px"></iframe>',
        address,
        title,
        _height(USUAL_ROWS),
    )
    return {
        "address": address,
        "code": "".join(code),  # No longer marked safe, so that the page shows it as text.
        "is_rolling": rolling is not None,
        "themes": THEMES,
        "heights": {rows: _height(rows) for rows in OFFERED_ROWS},
        "usual_rows": USUAL_ROWS,
    }


def _rolling_name(board: Leaderboard, today: date) -> str | None:
    return next((name for name, of in ROLLING.items() if of(today) == board.period), None)


def _height(rows: int) -> int:
    return FRAME_PIXELS + rows * ROW_PIXELS
