"""Changing a set's puzzles: the buttons on its page, and the visual editor."""

from typing import Any

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.curation.actions.drafts import revise
from games.curation.admin.cards import cards_of
from games.curation.admin.forms import EditForm, PuzzleForm
from games.curation.admin.secrecy import behind_draft_warning
from games.curation.models import Draft
from games.curation.puzzles import padded, proved, rolled
from games.engine.rules import Rules, rules_for
from games.errors import BadInputError, NotFoundError
from games.staff.base import page, refusals_as_messages, refusals_into
from solvers.puzzle import PuzzleJson, UnsolvableError


def has_editor(game: str) -> bool:
    return finders.find(f"curation/editors/{game}.js") is not None


@require_POST
@behind_draft_warning
def edit(request: HttpRequest, draft: Draft) -> HttpResponse:
    with refusals_as_messages(request):
        given = _cleaned(EditForm(request.POST))
        draft.revision = given["revision"]
        puzzles = list(draft.puzzles)
        if given["edit"] == "title":
            revise(draft, puzzles, given["title"])
            messages.success(request, "The title is saved.")
        else:
            number = _apply(rules_for(draft.game), puzzles, given)
            revise(draft, puzzles)
            return _back_to(draft, number)
    return redirect("admin:set", draft.pk)


@behind_draft_warning
def editor(request: HttpRequest, draft: Draft, number: int | None = None) -> HttpResponse:
    rules, puzzles = rules_for(draft.game), list(draft.puzzles)
    if not has_editor(draft.game):
        raise NotFoundError(f"{rules.title} has no editor.")
    if number is not None and not 1 <= number <= len(puzzles):
        raise Http404
    form = PuzzleForm(request.POST or None)
    shown = puzzles[number - 1] if number else None
    place, revision = number or len(puzzles) + 1, draft.revision
    if form.is_valid():
        with refusals_into(form):
            # A refused puzzle stays on the board, so that saving again loses no work.
            shown = proved(rules, form.cleaned_data["puzzle"])
            puzzles[place - 1 : place] = [shown]
            draft.revision = form.cleaned_data["revision"] or 0
            revise(draft, puzzles)
            return _back_to(draft, place)
    title = f"Puzzle {place}"
    return page(
        request, "curation/editor", title, draft=draft, form=form, puzzle=shown, revision=revision
    )


@require_POST
def check(request: HttpRequest, game: str) -> HttpResponse:
    """What the server makes of the puzzle on the editor's board."""
    rules = rules_for(game)
    try:
        puzzle = proved(rules, _cleaned(PuzzleForm(request.POST))["puzzle"])
    except BadInputError as error:
        unsolvable = isinstance(error.__cause__, UnsolvableError)
        return JsonResponse({"par": None, "unsolvable": unsolvable, "problem": error.message})
    [card] = cards_of(rules, [puzzle])
    line = card.best_line.split()
    return JsonResponse({"par": card.par, "best_line": line, "best_lines": card.best_lines})


def _apply(rules: Rules, puzzles: list[PuzzleJson], given: dict[str, Any]) -> int:
    """Make the edit in place, and return the number of the puzzle to scroll to."""
    size = len(puzzles)
    match given["edit"]:
        case "pad":
            puzzles[:] = padded(rules, puzzles)
            return size + 1
        case "add" if given["par"]:
            puzzles.append(rolled(rules, given["par"], puzzles))
            return size + 1
        case "add":
            raise BadInputError("Say which par the puzzle should have.")
    number: int = given["number"]
    if not number or number > size:
        raise BadInputError("The set has no such puzzle.")
    places = {"earlier": number - 1, "later": number + 1, "move": given["place"] or number}
    if given["edit"] in places:
        place: int = max(1, min(size, places[given["edit"]]))
        puzzles.insert(place - 1, puzzles.pop(number - 1))
        return place
    if given["edit"] == "roll":
        par = given["par"] or puzzles[number - 1]["par"]
        puzzles[number - 1] = rolled(rules, par, puzzles)
    elif given["edit"] == "remove":
        del puzzles[number - 1]
    else:
        raise BadInputError("There is no such edit.")
    return min(number, len(puzzles))


def _cleaned(form: BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise BadInputError(" ".join(faults))
    return form.cleaned_data


def _back_to(draft: Draft, number: int) -> HttpResponse:
    return redirect(f"{reverse('admin:set', args=[draft.pk])}#puzzle-{number}")
