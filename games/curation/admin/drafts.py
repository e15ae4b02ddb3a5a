"""Sets: the list, and what is done to a whole set."""

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from games.curation.actions import drafts, previews, scheduling
from games.curation.admin import editing, imports
from games.curation.admin.forms import NewSetForm, ScheduleForm
from games.curation.admin.permissions import EDIT_SETS, SCHEDULE, SEE_SETS
from games.curation.admin.secrecy import behind_draft_warning, download, set_is_gone
from games.curation.admin.seen import seen_versions
from games.curation.admin.set_page import set_button, set_page
from games.curation.models import Draft
from games.curation.puzzles import generated
from games.curation.versions import scheduled_version
from games.dailies.models import TITLE_LENGTH
from games.engine.rules import rules_for
from games.staff.base import Section, link, moment, page, refusals_as_messages, route, staff
from games.staff.filters import GameFilter
from games.staff.site import staff_site
from games.web.dates import parse_date
from games.web.versions import seen_version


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
            route("<int:pk>/go/", go_on, "go-from-set", SEE_SETS),
            route("<int:pk>/export/", export, "export-set", SEE_SETS),
            route("<int:pk>/test/<int:number>/", test_play, "test-set", SEE_SETS),
            route("<int:pk>/edit/", editing.edit, "edit-set", EDIT_SETS),
            route("<int:pk>/puzzles/new/", editing.editor, "new-puzzle", EDIT_SETS),
            route("<int:pk>/puzzles/<int:number>/", editing.editor, "edit-puzzle", EDIT_SETS),
            route("<int:pk>/copy/", copy, "copy-set", EDIT_SETS),
            route("<int:pk>/delete/", delete, "delete-set", EDIT_SETS),
            route("<int:pk>/schedule/", schedule, "schedule-set", SCHEDULE),
            route("<int:pk>/unschedule/<slug:on>/", unschedule, "unschedule-set", SCHEDULE),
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
    if draft := Draft.objects.filter(pk=pk).first():
        previews.record_draft_preview(staff(request), draft)
    return redirect("admin:set", pk)


@behind_draft_warning
def show(request: HttpRequest, draft: Draft) -> HttpResponse:
    return set_page(request, draft)


@set_button
def go_on(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Leads to another of the set's pages, as a link would, but with the title saved."""
    here, wanted = reverse("admin:set", args=[draft.pk]), request.POST.get("page", "")
    return HttpResponseRedirect(wanted if wanted.startswith(here) else here)


@set_button
def schedule(request: HttpRequest, draft: Draft) -> HttpResponse:
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        return set_page(request, draft, form)
    on = form.cleaned_data["day"]
    drafts.schedule_drafts(
        [(draft, on)],
        sets_seen={str(draft.pk): str(draft.revision)},
        days_seen=seen_versions(request, "days_seen"),
        **form.options,
    )
    messages.success(request, f"“{draft}” is scheduled for {on}.")
    return redirect("admin:set", draft.pk)


@set_button
def unschedule(request: HttpRequest, draft: Draft, on: str) -> HttpResponse:
    scheduling.unschedule(draft.game, parse_date(on), scheduled_version(draft))
    messages.success(request, f"{on} will have a generated set.")
    return redirect("admin:set", draft.pk)


@behind_draft_warning
def export(request: HttpRequest, draft: Draft) -> HttpResponse:
    return download(f"{draft.game} {draft}", draft.puzzles)


@set_button
def test_play(request: HttpRequest, draft: Draft, number: int) -> HttpResponse:
    return redirect("play", run_id=drafts.start_test(staff(request), draft, number - 1).id)


@set_button
def copy(request: HttpRequest, draft: Draft) -> HttpResponse:
    title = draft.title and f"{draft.title[: TITLE_LENGTH - 7]} (copy)"
    [duplicate] = drafts.create_drafts(staff(request), draft.game, title, draft.puzzles)
    messages.success(request, f"This is a copy of “{draft}”.")
    return redirect("admin:set", duplicate.pk)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    draft = Draft.objects.filter(pk=pk).first()
    if draft is None:
        return set_is_gone(request)
    if request.method != "POST":
        return page(request, "curation/delete_set", f"Delete “{draft}”?", draft=draft)
    name = str(draft)
    with refusals_as_messages(request):
        drafts.delete_draft(draft, seen_version(request))
        messages.success(request, f"“{name}” is deleted.")
        return redirect("admin:games_draft_changelist")
    return redirect("admin:set", pk)
