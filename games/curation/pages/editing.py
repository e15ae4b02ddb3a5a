"""Changing a set's puzzles: the buttons on its page, and the visual editor."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from games.curation.actions.drafts import revise
from games.curation.cards import cards_of
from games.curation.changes import last_removal, restored
from games.curation.models import Draft
from games.curation.pages.forms import EditForm, PuzzleForm, cleaned
from games.curation.pages.secrecy import behind_draft_warning
from games.curation.pages.set_page import has_editor, seen_revision, set_button
from games.curation.pages.shelves import Shelf, shelf_of
from games.curation.puzzles import padded, proved
from games.curation.versions import present_number, puzzle_identity
from games.dailies.actions.sets import rolled
from games.engine.rules import rules_for
from games.errors import BadInputError, ChangedError, NotFoundError, TooManyError
from games.staff.base import refusals_into
from solvers.puzzle import BadPuzzleError, PuzzleJson, UnsolvableError

_GONE = gettext_noop(
    "The puzzle that you were editing has been changed or removed. Nothing was saved,"
    " but you can add yours to the set as a new puzzle."
)


@set_button
def edit(request: HttpRequest, draft: Draft) -> HttpResponse:
    given = cleaned(EditForm.pressed(request.POST))
    if given["edit"] == "title":  # Every button saves it, and this one does nothing more.
        return redirect(draft)
    puzzles = list(draft.puzzles)
    number = _apply(shelf_of(request), draft, puzzles, given)
    revise(draft, puzzles)
    return _back_to(draft, "removed" if given["edit"] == "remove" else f"puzzle-{number}")


@behind_draft_warning
def editor(request: HttpRequest, draft: Draft, number: int | None = None) -> HttpResponse:
    if not has_editor(draft.game):
        raise NotFoundError(_("%(game)s has no editor.") % {"game": rules_for(draft.game).label})
    if request.method == "POST":
        return _save(request, draft, number)
    if number is None:
        return _editor_page(request, draft, None)
    if not 1 <= number <= len(draft.puzzles):
        messages.error(request, _("The set has no such puzzle."))
        return redirect(draft)
    return _editor_page(
        request,
        draft,
        number,
        puzzle=draft.puzzles[number - 1],
        seen=draft.revision,
        identity=puzzle_identity(draft, number),
    )


def _save(request: HttpRequest, draft: Draft, opened_as: int | None) -> HttpResponse:
    """Replace the puzzle that the editor was opened on, wherever it is now, or add a new one."""
    form, puzzles = PuzzleForm(request.POST), list(draft.puzzles)
    seen, identity = seen_revision(request) or "", request.POST.get("identity", "")
    number = None if opened_as is None else present_number(draft, opened_as, seen, identity)
    drawn = puzzles[number - 1] if number else None
    if form.is_valid():
        rules, sent = rules_for(draft.game), form.cleaned_data["puzzle"]
        # A refused puzzle stays on the board, so that saving again loses no work.
        with suppress(BadPuzzleError):
            drawn = rules.solver.parse(sent).to_json()
        with refusals_into(form):
            with shelf_of(request).solving():
                drawn = proved(rules, sent)
            if opened_as is not None and number is None:
                raise ChangedError(_(_GONE))
            place = number or len(puzzles) + 1
            puzzles[place - 1 : place] = [drawn]
            revise(draft, puzzles)
            return _back_to(draft, f"puzzle-{place}")
    return _editor_page(
        request,
        draft,
        number,
        form=form,
        puzzle=drawn,
        seen=seen,
        identity=identity,
        offered_as_new=opened_as is not None and number is None,
    )


def _editor_page(
    request: HttpRequest, draft: Draft, number: int | None, **context: Any
) -> HttpResponse:
    title = _("Puzzle %(number)s") % {"number": number or len(draft.puzzles) + 1}
    context.setdefault("puzzle", None)
    return shelf_of(request).page(
        "editor", title, draft=draft, rules=rules_for(draft.game), number=number, **context
    )


@require_POST
def check(request: HttpRequest, game: str) -> HttpResponse:
    """What the server makes of the puzzle on the editor's board."""
    rules = rules_for(game)
    try:
        sent = cleaned(PuzzleForm(request.POST))["puzzle"]
        with shelf_of(request).solving():
            [card] = cards_of(rules, [proved(rules, sent)])
    except TooManyError as error:
        return JsonResponse({"par": None, "unchecked": True, "problem": error.message}, status=429)
    except BadInputError as error:
        unsolvable = isinstance(error.__cause__, UnsolvableError)
        return JsonResponse({"par": None, "unsolvable": unsolvable, "problem": error.message})
    figures = {"par": card.par, "best_lines": card.best_lines, "in_par": card.in_par}
    return JsonResponse({**figures, "best_line": card.best_line.split()})


def _apply(shelf: Shelf, draft: Draft, puzzles: list[PuzzleJson], given: dict[str, Any]) -> int:
    """Make the edit in place, and return the number of the puzzle to scroll to."""
    rules, size = rules_for(draft.game), len(puzzles)
    match given["edit"]:
        case "pad":
            with shelf.solving():
                puzzles[:] = padded(rules, puzzles)
            return size + 1
        case "add" if given["par"]:
            with shelf.solving():
                puzzles.append(rolled(rules, given["par"], puzzles))
            return size + 1
        case "add":
            raise BadInputError(_("Say which par the puzzle should have."))
        case "undo" if removal := last_removal(draft.changes):
            puzzles[:] = restored(puzzles, removal)
            return removal["number"]
        case "undo":
            raise BadInputError(_("There is no removal to undo."))
    number: int = given["number"]
    if not number or number > size:
        raise BadInputError(_("The set has no such puzzle."))
    places = {"earlier": number - 1, "later": number + 1, "move": given["place"] or number}
    if given["edit"] in places:
        place: int = max(1, min(size, places[given["edit"]]))
        puzzles.insert(place - 1, puzzles.pop(number - 1))
        return place
    if given["edit"] == "roll":
        par = given["par"] or puzzles[number - 1]["par"]
        with shelf.solving():
            puzzles[number - 1] = rolled(rules, par, puzzles)
    elif given["edit"] == "remove":
        del puzzles[number - 1]
    else:
        raise BadInputError(_("There is no such edit."))
    return number


def _back_to(draft: Draft, anchor: str) -> HttpResponse:
    return redirect(f"{draft.get_absolute_url()}#{anchor}")
