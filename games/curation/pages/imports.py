"""Importing a file: a preview first, whose form carries the puzzles on to be saved."""

from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext
from django.views.decorators.http import require_POST

from games.curation.actions.drafts import create_drafts
from games.curation.actions.previews import record_puzzles_preview
from games.curation.cards import cards_of
from games.curation.pages.forms import ImportForm, SaveImportForm
from games.curation.pages.shelves import Shelf, shelf_of
from games.curation.puzzles import refuse_par_zero
from games.engine.rules import Rules, rules_for
from games.infra.language import number
from games.staff.base import refusals_as_messages, refusals_into
from solvers import notations

TITLE = gettext_noop("Import puzzles")


def preview(request: HttpRequest) -> HttpResponse:
    shelf = shelf_of(request)
    form = ImportForm(request.POST or None, request.FILES or None, initial=request.GET.dict())
    if form.is_valid():
        rules = rules_for(form.cleaned_data["game"])
        with refusals_into(form):
            shelf.require_room()
            reading = _read(shelf, rules, form.content, form.cleaned_data["heights"])
            if reading.problems:
                return _import_page(shelf, form, reading=reading)
            carried = notations.export(solved.puzzle for solved in reading.puzzles)
            saving = SaveImportForm(initial={"game": rules.name, "puzzles": carried})
            return _preview_page(shelf, rules, reading, saving)
    return _import_page(shelf, form)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    shelf, form = shelf_of(request), SaveImportForm(request.POST)
    form.full_clean()
    rules, carried = (
        rules_for(form.cleaned_data.get("game", "")),
        form.cleaned_data.get("puzzles", ""),
    )
    with refusals_as_messages(request):
        shelf.require_room()
        reading = _read(shelf, rules, carried)
        if reading.problems:
            return _import_page(shelf, ImportForm(), reading=reading)
        if not form.errors:
            with refusals_into(form):
                return _saved(shelf, rules, reading, form.cleaned_data["title"])
        return _preview_page(shelf, rules, reading, form)
    return _import_page(shelf, ImportForm(initial={"game": rules.name, "text": carried}))


def _saved(shelf: Shelf, rules: Rules, reading: notations.Reading, title: str) -> HttpResponse:
    puzzles = [solved.puzzle for solved in reading.puzzles]
    drafts = create_drafts(shelf.keeper, rules.name, title, puzzles, shelf.league)
    if len(drafts) == 1:
        return redirect(drafts[0])
    saved = ngettext("%(count)s puzzle", "%(count)s puzzles", len(puzzles))
    saved %= {"count": number(len(puzzles))}
    # Translators: puzzles is such as "70 puzzles".
    message = ngettext(
        "Saved %(puzzles)s as %(count)s set.", "Saved %(puzzles)s as %(count)s sets.", len(drafts)
    )
    messages.success(shelf.request, message % {"puzzles": saved, "count": number(len(drafts))})
    return shelf.redirect("sets")


def _read(
    shelf: Shelf, rules: Rules, content: bytes | str, heights: str | None = None
) -> notations.Reading:
    with shelf.solving():
        reading = shelf.read(rules.name, content, heights)
    refuse_par_zero(reading)
    return reading


def _import_page(shelf: Shelf, form: ImportForm, **context: Any) -> HttpResponse:
    form["file"].help_text = shelf.file_help
    return shelf.page("import", _(TITLE), form=form, **context)


def _preview_page(
    shelf: Shelf, rules: Rules, reading: notations.Reading, form: SaveImportForm
) -> HttpResponse:
    size = rules.set_sizes[-1]
    shown = reading.puzzles[:size]
    puzzles = [solved.puzzle for solved in shown]
    with shelf.solving():
        cards = cards_of(rules, puzzles)
    subject = "The preview of an import"
    record_puzzles_preview(shelf.keeper, rules.name, puzzles, subject, shelf.league)
    for card, solved in zip(cards, shown, strict=True):
        if solved.warning:
            card.warnings.append(solved.warning.cause)
    form["title"].help_text = shelf.title_help
    sets = ceil(len(reading.puzzles) / size)
    return shelf.page(
        "preview",
        pgettext("heading", "Preview"),
        form=form,
        rules=rules,
        reading=reading,
        cards=cards,
        sets=sets,
    )
