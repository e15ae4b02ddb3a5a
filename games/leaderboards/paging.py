"""The query string that picks a page of a leaderboard, the same in the API and on the site."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games.errors import BadInputError
from games.leaderboards.queries.leaderboards import PAGE_SIZE, Leaderboard, Page
from games.leaderboards.scoring import Place

MAX_PAGE_SIZE = 200
POSITIONS = ("after", "before", "around")


def page_size(query: Mapping[str, str]) -> int:
    match = re.fullmatch("0*([1-9][0-9]*)", query.get("limit", str(PAGE_SIZE)))
    if match is None:
        raise BadInputError("limit: " + _("Give a whole number, 1 or more."))
    return min(int(match[1][:9]), MAX_PAGE_SIZE)


def asks_for_top(query: Mapping[str, str]) -> bool:
    return not any(query.get(position) for position in POSITIONS)


def read_page(leaderboard: Leaderboard, query: Mapping[str, str]) -> Page:
    limit = page_size(query)
    match [position for position in POSITIONS if query.get(position)]:
        case []:
            return leaderboard.page_after(None, limit)
        case ["after"]:
            return leaderboard.page_after(_place(query["after"]), limit)
        case ["before"]:
            return leaderboard.page_before(_place(query["before"]), limit)
        case ["around"]:
            return leaderboard.page_around(query["around"], limit)
    # Translators: after, before and around are typed as they are.
    raise BadInputError(_("Give only one of after, before and around."))


def neighbours(page: Page, path: str, limit: int) -> dict[str, str | None]:
    """The addresses of the next and the previous page."""

    def address(position: str, place: Place) -> str:
        size = {} if limit == PAGE_SIZE else {"limit": limit}
        return f"{path}?{urlencode({position: cursor(place), **size})}"

    return {
        "next": address("after", page.rows[-1].place) if page.has_next else None,
        "previous": address("before", page.rows[0].place) if page.has_previous else None,
    }


def cursor(place: Place) -> str:
    return place.pack().hex()


def _place(text: str) -> Place:
    # The second half is a player's id, which has 63 bits.
    if not re.fullmatch("[0-9a-f]{16}[0-7][0-9a-f]{15}", text):
        # Translators: next and previous are fields of the API, and stay as they are.
        raise BadInputError(_("That is not a place on a leaderboard. Follow next or previous."))
    return Place.unpack(bytes.fromhex(text))
