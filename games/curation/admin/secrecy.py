"""Staff are warned before they see secret puzzles, and each preview after that is logged."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.curation.actions import previews
from games.curation.models import Draft
from games.curation.queries import has_seen
from games.dailies.models import Day
from games.staff.base import page, staff
from solvers import notations
from solvers.puzzle import PuzzleJson


def set_is_gone(request: HttpRequest) -> HttpResponse:
    messages.warning(request, "That set has been deleted.")
    return redirect("admin:games_draft_changelist")


def behind_draft_warning(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view its draft, once the curator has agreed to see it."""

    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
        draft = Draft.objects.filter(pk=pk).first()
        if draft is None:
            return set_is_gone(request)
        if not has_seen(staff(request), draft):
            days = [day for day in draft.days() if not day.closed]
            agree = reverse("admin:look-at-set", args=[pk])
            return page(
                request, "curation/warning", str(draft), draft=draft, days=days, agree=agree
            )
        previews.record_draft_preview(staff(request), draft)
        return view(request, draft, **kwargs)

    return guarded


def may_show(request: HttpRequest, day: Day, subject: str) -> bool:
    """Whether the day's puzzles may be shown now. A POST is the answer to the warning."""
    if day.puzzle_set.is_public:
        return True
    agreed = request.method == "POST" and "look" in request.POST
    if not agreed and not has_seen(staff(request), day):
        return False
    previews.record_day_preview(staff(request), day, subject)
    return True


def has_finished(request: HttpRequest, day: Day) -> bool:
    return day.runs.filter(player=staff(request), counting=True).exclude(ended_at=None).exists()


def download(name: str, puzzles: Sequence[PuzzleJson]) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)}.json")
    return HttpResponse(
        notations.export(puzzles),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )
