"""A league's sets, as the pages that owners share with curators need them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.leagues.access import signed_in
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.curation.actions.drafts import require_room
from games.curation.limits import MAX_UPLOAD_BYTES, MOST_IN_A_FILE, NEW_SETS, SECONDS_FOR_A_FILE
from games.curation.models import Draft
from games.curation.pages.shelves import Shelf
from games.curation.searches import read_file_in_time
from games.curation.solver_time import solver_time
from games.dailies.set_builder import set_builder
from games.errors import TooLargeError
from games.leagues.models import League
from games.leagues.queries import owned_league
from solvers.notations import Reading

_MOST_KB = MAX_UPLOAD_BYTES // 1024


class LeagueShelf(Shelf):
    league: League
    folder = "curation/league"

    @property
    def title_help(self) -> str:
        # Translators: "It" is a set's title.
        return _("Only the league’s owners see it.")

    @property
    def file_help(self) -> str:
        return _("Up to %(size)s KB.") % {"size": _MOST_KB}

    def url(self, page: str, *args: object) -> str:
        return reverse(f"league-{page}", args=[self.league.pk, *args])

    def root(self) -> str:
        return reverse("league", args=[self.league.pk]) + "/"

    def may_edit(self) -> bool:
        return True

    def solving(self) -> AbstractContextManager[None]:
        return solver_time(self.keeper)

    def read(self, game: str, content: bytes | str, heights: str | None) -> Reading:
        if len(content) > MAX_UPLOAD_BYTES:
            message = _("Nothing was read: an upload is %(size)s KB at most.")
            raise TooLargeError(message % {"size": _MOST_KB})
        return set_builder.run(
            read_file_in_time, game, content, heights, MOST_IN_A_FILE, SECONDS_FOR_A_FILE
        )

    def require_room(self) -> None:
        require_room(self.keeper, self.league)
        NEW_SETS.spend_for(str(self.keeper.pk))

    def frame_context(self) -> dict[str, Any]:
        return {"league": self.league, "is_owner": True, "tab": "sets"}

    def uses_context(self, draft: Draft) -> dict[str, Any]:
        return {"events": draft.events()}


def for_owners(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Serve one of the shared pages on a league's shelf, to its owner and co-owners."""

    @never_cache
    @signed_in
    @wraps(view)
    def guarded(request: HttpRequest, league_id: str, **kwargs: Any) -> HttpResponse:
        owner = visitor(request)
        league = owned_league(league_id, owner)
        assert isinstance(owner, Player)
        request.shelf = LeagueShelf(request, owner, league)  # type: ignore[attr-defined]
        return view(request, **kwargs)

    return guarded
