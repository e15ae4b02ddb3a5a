"""Sets: the list, and the page of one."""

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from games.curation.actions import drafts, previews
from games.curation.admin import editing, imports
from games.curation.admin.cards import draft_cards
from games.curation.admin.forms import NewSetForm, ScheduleForm
from games.curation.admin.permissions import EDIT_SETS, SCHEDULE, SEE_SETS
from games.curation.admin.secrecy import behind_draft_warning, download
from games.curation.models import Draft
from games.curation.puzzles import generated
from games.curation.queries import is_locked, is_short
from games.dailies.models import TITLE_LENGTH, Purpose, PuzzleSet
from games.engine.rules import rules_for
from games.staff.base import (
    Section,
    link,
    moment,
    page,
    refusals_as_messages,
    refusals_into,
    route,
    staff,
)
from games.staff.filters import GameFilter
from games.staff.site import staff_site


@admin.register(Draft, site=staff_site)
class DraftAdmin(Section[Draft]):
    heading = "Sets"
    lede = "A set stays secret until a day that plays it has closed."
    change_list_template = "admin/curation/draft_list.html"
    list_display = ["name", "game_title", "size", "scheduled", moment("updated_at", "last edited")]
    list_filter = [GameFilter]
    ordering = ["-updated_at"]
    search_fields = ["title"]

    def pages(self) -> list[URLPattern]:
        return [
            route("add/", new_set, "new-set", EDIT_SETS),
            route("import/", imports.preview, "import", EDIT_SETS),
            route("import/save/", imports.save, "save-import", EDIT_SETS),
            route("check/<slug:game>/", editing.check, "check-puzzle", EDIT_SETS),
            route("<int:pk>/", show, "set", SEE_SETS),
            route("<int:pk>/look/", agree_to_preview, "look-at-set", SEE_SETS),
            route("<int:pk>/export/", export, "export-set", SEE_SETS),
            route("<int:pk>/test/<int:number>/", test_play, "test-set", SEE_SETS),
            route("<int:pk>/edit/", editing.edit, "edit-set", EDIT_SETS),
            route("<int:pk>/puzzles/new/", editing.editor, "new-puzzle", EDIT_SETS),
            route("<int:pk>/puzzles/<int:number>/", editing.editor, "edit-puzzle", EDIT_SETS),
            route("<int:pk>/copy/", copy, "copy-set", EDIT_SETS),
            route("<int:pk>/delete/", delete, "delete-set", EDIT_SETS),
            route("<int:pk>/schedule/", schedule, "schedule-set", SCHEDULE),
        ]

    @admin.display(description="set", ordering="title")
    def name(self, draft: Draft) -> str:
        return link(draft, "set", draft.pk)

    @admin.display(description="game", ordering="game")
    def game_title(self, draft: Draft) -> str:
        return rules_for(draft.game).title

    @admin.display(description="puzzles")
    def size(self, draft: Draft) -> int:
        return len(draft.puzzles)

    def scheduled(self, draft: Draft) -> str:
        days = ([link(day.date.isoformat(), "day", day.game, day.date)] for day in draft.days())
        return format_html_join(", ", "{}", days)


def new_set(request: HttpRequest) -> HttpResponse:
    form = NewSetForm(request.POST or None, initial=request.GET.dict())
    if not form.is_valid():
        return page(request, "curation/new_set", "New set", form=form)
    game, title, start = (form.cleaned_data[name] for name in ("game", "title", "start"))
    puzzles = generated(rules_for(game)) if start == "generated" else []
    [draft] = drafts.create_drafts(staff(request), game, title, puzzles)
    return redirect("admin:set", draft.pk)


@require_POST
def agree_to_preview(request: HttpRequest, pk: int) -> HttpResponse:
    previews.record_draft_preview(staff(request), get_object_or_404(Draft, pk=pk))
    return redirect("admin:set", pk)


@behind_draft_warning
def show(request: HttpRequest, draft: Draft) -> HttpResponse:
    return _set_page(request, draft, ScheduleForm())


@require_POST
@behind_draft_warning
def schedule(request: HttpRequest, draft: Draft) -> HttpResponse:
    form = ScheduleForm(request.POST)
    if form.is_valid():
        on = form.cleaned_data["day"]
        with refusals_into(form):
            drafts.schedule_drafts([(draft, on)], **form.options)
            messages.success(request, f"“{draft}” is scheduled for {on}.")
            return redirect("admin:set", draft.pk)
    return _set_page(request, get_object_or_404(Draft, pk=draft.pk), form)


@behind_draft_warning
def export(request: HttpRequest, draft: Draft) -> HttpResponse:
    return download(f"{draft.game} {draft}", draft.puzzles)


@require_POST
@behind_draft_warning
def test_play(request: HttpRequest, draft: Draft, number: int) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect("play", run_id=drafts.start_test(staff(request), draft, number - 1).id)
    return redirect("admin:set", draft.pk)


@require_POST
@behind_draft_warning
def copy(request: HttpRequest, draft: Draft) -> HttpResponse:
    title = draft.title and f"{draft.title[: TITLE_LENGTH - 7]} (copy)"
    [duplicate] = drafts.create_drafts(staff(request), draft.game, title, draft.puzzles)
    messages.success(request, f"This is a copy of “{draft}”.")
    return redirect("admin:set", duplicate.pk)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk)
    if request.method != "POST":
        return page(request, "curation/delete_set", f"Delete “{draft}”?", draft=draft)
    name = str(draft)
    with refusals_as_messages(request):
        drafts.delete_draft(draft)
        messages.success(request, f"“{name}” is deleted.")
    return redirect("admin:games_draft_changelist")


def _set_page(request: HttpRequest, draft: Draft, form: ScheduleForm) -> HttpResponse:
    rules = rules_for(draft.game)
    cards = draft_cards(draft, staff(request))
    locked, short = is_locked(draft), is_short(draft)
    if locked or not short:
        del form.fields["pad"]
    return page(
        request,
        "curation/set",
        str(draft),
        draft=draft,
        rules=rules,
        cards=cards,
        warned=[card for card in cards if card.warnings],
        form=form,
        editable=not locked and staff(request).has_perm(EDIT_SETS),
        drawable=editing.has_editor(draft.game),
        locked=locked,
        raced=PuzzleSet.objects.filter(draft=draft, purpose=Purpose.RACE).exists(),
        short=short,
        full_size=rules.set_sizes[-1],
    )
