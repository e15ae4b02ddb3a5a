"""Importing a file: a preview first, whose form carries the puzzles on to be saved."""

from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.curation.actions.drafts import create_drafts
from games.curation.actions.previews import record_puzzles_preview
from games.curation.admin.cards import cards_of
from games.curation.admin.forms import ImportForm, SaveImportForm
from games.curation.puzzles import refuse_par_zero
from games.engine.rules import Rules, rules_for, solvers_by_title
from games.staff.base import page, staff
from solvers import notations

TITLE = "Import puzzles"
# Every puzzle is solved within the request, in the process that serves play.
MOST_SETS = 200


def preview(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None, initial=request.GET.dict())
    if not form.is_valid():
        return page(request, "curation/import", TITLE, form=form)
    rules = rules_for(form.cleaned_data["game"])
    reading = _read(rules, form.content, form.cleaned_data["heights"])
    if reading.problems:
        return page(request, "curation/import", TITLE, form=form, reading=reading)
    carried = notations.export(solved.puzzle for solved in reading.puzzles)
    saving = SaveImportForm(initial={"game": rules.name, "puzzles": carried})
    return _preview_page(request, rules, reading, saving)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    form = SaveImportForm(request.POST)
    form.full_clean()
    rules = rules_for(form.cleaned_data.get("game", ""))
    reading = _read(rules, form.cleaned_data.get("puzzles", ""))
    if reading.problems:
        return page(request, "curation/import", TITLE, form=ImportForm(), reading=reading)
    if form.errors:
        return _preview_page(request, rules, reading, form)
    puzzles = [solved.puzzle for solved in reading.puzzles]
    drafts = create_drafts(staff(request), rules.name, form.cleaned_data["title"], puzzles)
    if len(drafts) == 1:
        return redirect("admin:set", drafts[0].pk)
    messages.success(request, f"Saved {len(puzzles):,} puzzles as {len(drafts):,} sets.")
    return redirect("admin:games_draft_changelist")


def _read(rules: Rules, content: bytes | str, heights: str | None = None) -> notations.Reading:
    limit = min(notations.MAX_PUZZLES, MOST_SETS * rules.set_sizes[-1])
    reading = notations.read_puzzles(
        rules.solver, content, {"heights": heights}, limit=limit, other_games=solvers_by_title()
    )
    refuse_par_zero(reading)
    return reading


def _preview_page(
    request: HttpRequest, rules: Rules, reading: notations.Reading, form: SaveImportForm
) -> HttpResponse:
    size = rules.set_sizes[-1]
    shown = reading.puzzles[:size]
    puzzles = [solved.puzzle for solved in shown]
    record_puzzles_preview(staff(request), rules.name, puzzles, "The preview of an import")
    cards = cards_of(rules, puzzles)
    for card, solved in zip(cards, shown, strict=True):
        if solved.warning:
            card.warnings.append(solved.warning.cause)
    sets = ceil(len(reading.puzzles) / size)
    return page(
        request,
        "curation/preview",
        "Preview",
        form=form,
        rules=rules,
        reading=reading,
        cards=cards,
        sets=sets,
    )
