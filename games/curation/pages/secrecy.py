"""A set's keepers are warned before they see its puzzles, and each look after that is recorded."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.curation.actions import previews
from games.curation.pages.shelves import shelf_of
from games.curation.queries import has_seen
from solvers import notations
from solvers.puzzle import PuzzleJson


def set_is_gone(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("That set has been deleted."))
    return shelf_of(request).redirect("sets")


def behind_draft_warning(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view its draft, once the keeper has agreed to see it."""

    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
        shelf = shelf_of(request)
        draft = shelf.drafts().filter(pk=pk).first()
        if draft is None:
            return set_is_gone(request)
        if not has_seen(shelf.keeper, draft):
            days = [day for day in draft.days() if not day.closed]
            events = [event for event in draft.events() if not event.closed]
            return shelf.page("warning", str(draft), draft=draft, days=days, events=events)
        previews.record_draft_preview(shelf.keeper, draft)
        return view(request, draft, **kwargs)

    return guarded


def download(name: str, puzzles: Sequence[PuzzleJson]) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)}.json")
    return HttpResponse(
        notations.export(puzzles),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )
