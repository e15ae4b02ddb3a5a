"""What is done to a whole set."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.curation.actions import drafts, previews
from games.curation.models import COPY_ENDING, Draft
from games.curation.pages.forms import NewSetForm
from games.curation.pages.secrecy import behind_draft_warning, download, set_is_gone
from games.curation.pages.set_page import set_button, set_page
from games.curation.pages.shelves import shelf_of
from games.curation.puzzles import generated
from games.dailies.models import TITLE_LENGTH
from games.engine.rules import rules_for
from games.infra.language import isolate
from games.runs.limits import NEW_RUNS
from games.staff.base import refusals_as_messages, refusals_into
from games.web.versions import seen_version


def new_set(request: HttpRequest) -> HttpResponse:
    shelf = shelf_of(request)
    form = NewSetForm(request.POST or None, initial=request.GET.dict())
    form["title"].help_text = shelf.title_help
    if form.is_valid():
        game, title, start = (form.cleaned_data[name] for name in ("game", "title", "start"))
        with refusals_into(form):
            shelf.require_room()
            puzzles = []
            if start == "generated":
                with shelf.solving():
                    puzzles = generated(rules_for(game))
            return redirect(
                drafts.create_drafts(shelf.keeper, game, title, puzzles, shelf.league)[0]
            )
    return shelf.page("new_set", _("New set"), form=form)


@require_POST
def agree_to_preview(request: HttpRequest, pk: int) -> HttpResponse:
    shelf = shelf_of(request)
    if draft := shelf.drafts().filter(pk=pk).first():
        previews.record_draft_preview(shelf.keeper, draft)
    return shelf.redirect("set", pk)


@behind_draft_warning
def show(request: HttpRequest, draft: Draft) -> HttpResponse:
    return set_page(request, draft)


@set_button
def go_on(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Leads to another page, as a link would, but with the title saved."""
    wanted = request.POST.get("page", "")
    is_known = wanted.isprintable() and wanted.startswith(shelf_of(request).root())
    return HttpResponseRedirect(wanted) if is_known else redirect(draft)


@behind_draft_warning
def export(request: HttpRequest, draft: Draft) -> HttpResponse:
    return download(f"{draft.game} {draft.english_name}", draft.puzzles)


@set_button
def test_play(request: HttpRequest, draft: Draft, number: int) -> HttpResponse:
    NEW_RUNS.spend(request)
    return redirect(
        "play", run_id=drafts.start_test(shelf_of(request).keeper, draft, number - 1).id
    )


@set_button
def copy(request: HttpRequest, draft: Draft) -> HttpResponse:
    shelf = shelf_of(request)
    shelf.require_room()
    title = draft.title and draft.title[: TITLE_LENGTH - len(COPY_ENDING)] + COPY_ENDING
    [duplicate] = drafts.create_drafts(shelf.keeper, draft.game, title, draft.puzzles, shelf.league)
    messages.success(request, _("This is a copy of “%(title)s”.") % {"title": isolate(draft)})
    return redirect(duplicate)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    shelf = shelf_of(request)
    draft = shelf.drafts().filter(pk=pk).first()
    if draft is None:
        return set_is_gone(request)
    named = {"title": isolate(draft)}
    if request.method != "POST":
        return shelf.page("delete_set", _("Delete “%(title)s”?") % named, draft=draft)
    with refusals_as_messages(request):
        drafts.delete_draft(draft, seen_version(request))
        messages.success(request, _("“%(title)s” is deleted.") % named)
        return shelf.redirect("sets")
    return shelf.redirect("set", pk)
