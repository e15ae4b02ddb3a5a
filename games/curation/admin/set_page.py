"""The page of one set. It is a single form, so that every button brings the typed title along."""

from collections.abc import Callable
from functools import wraps
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.curation.actions.drafts import revise
from games.curation.admin.cards import difficulty_curve, draft_cards
from games.curation.admin.forms import ScheduleForm, TitleForm, cleaned
from games.curation.admin.permissions import EDIT_SETS
from games.curation.admin.secrecy import behind_draft_warning, set_is_gone
from games.curation.admin.seen import pack_versions, seen_revision
from games.curation.changes import last_removal
from games.curation.models import Draft
from games.curation.queries import is_locked, is_short
from games.curation.versions import changes_since, coming_day_versions, require_set_unchanged
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import rules_for
from games.infra.text import normal_line
from games.staff.base import page, refusals_as_messages, staff


def has_editor(game: str) -> bool:
    return finders.find(f"curation/editors/{game}.js") is not None


def set_button(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Checks that the page was up to date and saves its title, then hands the view its draft.

    A refusal brings the page back, with what was typed on it.
    """

    @require_POST
    @behind_draft_warning
    @wraps(view)
    def pressed(request: HttpRequest, draft: Draft, **kwargs: Any) -> HttpResponse:
        with refusals_as_messages(request):
            title = _title_given(request)
            if not _lacks_only_its_title(request, draft, title):
                require_set_unchanged(draft, seen_revision(request))
            if title is not None and title != normal_line(draft.title):
                revise(draft, draft.puzzles, title)
                messages.success(request, "The title is saved.")
            return view(request, draft, **kwargs)
        stored = Draft.objects.filter(pk=draft.pk).first()
        return set_page(request, stored) if stored else set_is_gone(request)

    return pressed


def set_page(request: HttpRequest, draft: Draft, form: ScheduleForm | None = None) -> HttpResponse:
    rules = rules_for(draft.game)
    cards = draft_cards(draft, staff(request))
    curve = difficulty_curve(cards)
    locked, short = is_locked(draft), is_short(draft)
    editable = not locked and staff(request).has_perm(EDIT_SETS)
    form = form or ScheduleForm(initial=_schedule_typed(request))
    if not short:
        del form.fields["pad"]
    # A title that nobody touched must not undo another curator's renaming.
    retitled = request.POST.get("title") != request.POST.get("title_seen")
    return page(
        request,
        "curation/set",
        str(draft),
        draft=draft,
        rules=rules,
        cards=cards,
        curve=curve,
        curve_segments=list(pairwise(curve)),
        warned=[card for card in cards if card.warnings],
        form=form,
        typed_title=request.POST.get("title", draft.title) if retitled else draft.title,
        days=draft.days().select_related("puzzle_set"),
        days_seen=pack_versions(coming_day_versions(draft.game)),
        removal=last_removal(draft.changes) if editable else None,
        editable=editable,
        drawable=has_editor(draft.game),
        locked=locked,
        raced=PuzzleSet.objects.filter(draft=draft, purpose=Purpose.RACE).exists(),
        short=short,
        full_size=rules.set_sizes[-1],
    )


def _title_given(request: HttpRequest) -> str | None:
    if "title" not in request.POST or not staff(request).has_perm(EDIT_SETS):
        return None
    return str(cleaned(TitleForm(request.POST))["title"])


def _lacks_only_its_title(request: HttpRequest, draft: Draft, title: str | None) -> bool:
    """Export saves the title but leaves the page open, which still shows the set as it is."""
    kinds = {change["kind"] for change in changes_since(draft, seen_revision(request))}
    return kinds == {"renamed"} and title == draft.title


def _schedule_typed(request: HttpRequest) -> dict[str, Any]:
    if "day" not in request.POST:
        return {}
    return {name: request.POST.get(name, False) for name in ScheduleForm.base_fields}
