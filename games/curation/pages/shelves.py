"""Whose sets a request is about, and all that differs between the admin's pages and a league's."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from games.accounts.models import Player
from games.curation.admin.forms import ScheduleForm
from games.curation.admin.permissions import EDIT_SETS
from games.curation.admin.seen import pack_versions
from games.curation.models import Draft
from games.curation.searches import read_file
from games.curation.versions import coming_day_versions
from games.leagues.models import League
from games.staff.base import staff
from games.staff.site import staff_site
from solvers.notations import Reading

# A curator's file is solved within the request, in the process that serves play.
MOST_SETS = 200


class Shelf(ABC):
    folder: str
    """Has its own templates: `frame.html`, `_cost.html`, `_seeing.html` and `_uses.html`."""

    def __init__(self, request: HttpRequest, keeper: Player, league: League | None) -> None:
        self.request, self.keeper, self.league = request, keeper, league

    @property
    @abstractmethod
    def title_help(self) -> str: ...

    @property
    @abstractmethod
    def file_help(self) -> str: ...

    @abstractmethod
    def url(self, page: str, *args: object) -> str:
        """The address of a page, by its name in the admin. The list of sets is `sets`."""

    @abstractmethod
    def root(self) -> str:
        """How every address begins that a button of a set's page may lead to."""

    @abstractmethod
    def may_edit(self) -> bool: ...

    @abstractmethod
    def solving(self) -> AbstractContextManager[None]:
        """Goes round every search that the keeper causes, and may refuse it."""

    @abstractmethod
    def read(self, game: str, content: bytes | str, heights: str | None) -> Reading: ...

    @abstractmethod
    def require_room(self) -> None:
        """Refuse a new set or file, before any time is spent on it, if it could not be kept."""

    @abstractmethod
    def frame_context(self) -> dict[str, Any]: ...

    @abstractmethod
    def uses_context(self, draft: Draft) -> dict[str, Any]:
        """What `_uses.html` needs to show where the set is played, and to offer more."""

    def drafts(self) -> QuerySet[Draft]:
        return Draft.objects.filter(league=self.league)

    def redirect(self, page: str, *args: object) -> HttpResponse:
        return HttpResponseRedirect(self.url(page, *args))

    def page(self, template: str, title: str, **context: Any) -> HttpResponse:
        context = {**self.frame_context(), "shelf": self, "title": title, **context}
        return render(self.request, f"curation/{template}.html", context)


class SiteShelf(Shelf):
    """The curators' sets. The admin's routes have checked the permissions."""

    folder = "admin/curation"
    title_help = "Players see it on the day."
    file_help = "Up to 2 MB."

    def url(self, page: str, *args: object) -> str:
        return reverse(f"admin:{'games_draft_changelist' if page == 'sets' else page}", args=args)

    def root(self) -> str:
        return reverse("admin:index")

    def may_edit(self) -> bool:
        return self.keeper.has_perm(EDIT_SETS)

    def solving(self) -> AbstractContextManager[None]:
        return nullcontext()

    def read(self, game: str, content: bytes | str, heights: str | None) -> Reading:
        return read_file(game, content, heights, MOST_SETS)

    def require_room(self) -> None:
        """The site keeps any number."""

    def frame_context(self) -> dict[str, Any]:
        return staff_site.each_context(self.request)

    def uses_context(self, draft: Draft) -> dict[str, Any]:
        posted = self.request.POST
        typed = {name: posted.get(name, False) for name in ScheduleForm.base_fields}
        return {
            "form": ScheduleForm(initial=typed if "day" in posted else {}),
            "days": draft.days().select_related("puzzle_set"),
            "days_seen": pack_versions(coming_day_versions(draft.game)),
        }


def shelf_of(request: HttpRequest) -> Shelf:
    """A league's routes set `request.shelf`. Any other route is the admin's."""
    return getattr(request, "shelf", None) or SiteShelf(request, staff(request), None)
