"""The page of one set. It is a single form, so that every button brings the typed title along."""

from collections.abc import Callable
from functools import wraps
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.curation.actions.drafts import revise
from games.curation.cards import Card, difficulty_curve, draft_cards
from games.curation.changes import last_removal
from games.curation.models import Draft
from games.curation.pages.forms import TitleForm, cleaned
from games.curation.pages.secrecy import behind_draft_warning, set_is_gone
from games.curation.pages.shelves import shelf_of
from games.curation.queries import is_locked, is_short
from games.curation.versions import changes_since, require_set_unchanged
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import rules_for
from games.errors import TooManyError
from games.infra.text import normal_line
from games.staff.base import refusals_as_messages
from games.web.versions import seen_version


def seen_revision(request: HttpRequest) -> str | None:
    """The revision of the set that the page showed. The first release named it `revision`."""
    return request.POST.get("revision", seen_version(request))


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
                messages.success(request, _("The title is saved."))
            return view(request, draft, **kwargs)
        stored = Draft.objects.filter(pk=draft.pk).first()
        return set_page(request, stored) if stored else set_is_gone(request)

    return pressed


def set_page(request: HttpRequest, draft: Draft, **context: Any) -> HttpResponse:
    shelf, rules = shelf_of(request), rules_for(draft.game)
    cards: list[Card] = []
    try:
        with shelf.solving():
            cards = draft_cards(draft, shelf.keeper)
    except TooManyError as error:
        # All that needs no search still works, such as making an event of the set.
        context["why_no_cards"] = error.message
    curve = difficulty_curve(cards)
    locked = is_locked(draft)
    editable = not locked and shelf.may_edit()
    # A title that nobody touched must not undo someone else's renaming.
    retitled = request.POST.get("title") != request.POST.get("title_seen")
    return shelf.page(
        "set",
        str(draft),
        draft=draft,
        rules=rules,
        cards=cards,
        curve=curve,
        curve_segments=list(pairwise(curve)),
        warned=[card for card in cards if card.warnings],
        typed_title=request.POST.get("title", draft.title) if retitled else draft.title,
        removal=last_removal(draft.changes) if editable else None,
        editable=editable,
        drawable=has_editor(draft.game),
        locked=locked,
        raced=PuzzleSet.objects.filter(draft=draft, purpose=Purpose.RACE).exists(),
        short=is_short(draft),
        full_size=rules.set_sizes[-1],
        **shelf.uses_context(draft) | context,
    )


def _title_given(request: HttpRequest) -> str | None:
    if "title" not in request.POST or not shelf_of(request).may_edit():
        return None
    return str(cleaned(TitleForm(request.POST))["title"])


def _lacks_only_its_title(request: HttpRequest, draft: Draft, title: str | None) -> bool:
    """Export saves the title but leaves the page open, which still shows the set as it is."""
    kinds = {change["kind"] for change in changes_since(draft, seen_revision(request))}
    return kinds == {"renamed"} and title == draft.title
