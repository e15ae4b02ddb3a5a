"""Sets: the list, and scheduling one."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html_join

from games.curation.actions import drafts, scheduling
from games.curation.admin.forms import ScheduleForm
from games.curation.admin.permissions import EDIT_SETS, SCHEDULE, SEE_SETS
from games.curation.admin.seen import seen_versions
from games.curation.models import Draft
from games.curation.pages import editing, imports, sets
from games.curation.pages.set_page import set_button, set_page
from games.curation.versions import scheduled_version
from games.engine.rules import rules_for
from games.staff.base import Section, link, moment, route
from games.staff.filters import GameFilter
from games.staff.site import staff_site
from games.web.dates import parse_date


@admin.register(Draft, site=staff_site)
class DraftAdmin(Section[Draft]):
    heading = "Sets"
    lede = "A set stays secret until a day that plays it has closed."
    change_list_template = "admin/curation/draft_list.html"
    list_display = ["name", "game_title", "size", "scheduled", moment("updated_at", "last edited")]
    list_filter = [GameFilter]
    ordering = ["-updated_at"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Draft]:
        return super().get_queryset(request).filter(league=None)

    def pages(self) -> list[URLPattern]:
        return [
            route("add/", sets.new_set, "new-set", EDIT_SETS),
            route("import/", imports.preview, "import", EDIT_SETS),
            route("import/save/", imports.save, "save-import", EDIT_SETS),
            route("check/<slug:game>/", editing.check, "check-puzzle", EDIT_SETS),
            route("<int:pk>/", sets.show, "set", SEE_SETS),
            route("<int:pk>/look/", sets.agree_to_preview, "look-at-set", SEE_SETS),
            route("<int:pk>/go/", sets.go_on, "go-from-set", SEE_SETS),
            route("<int:pk>/export/", sets.export, "export-set", SEE_SETS),
            route("<int:pk>/test/<int:number>/", sets.test_play, "test-set", SEE_SETS),
            route("<int:pk>/edit/", editing.edit, "edit-set", EDIT_SETS),
            route("<int:pk>/puzzles/new/", editing.editor, "new-puzzle", EDIT_SETS),
            route("<int:pk>/puzzles/<int:number>/", editing.editor, "edit-puzzle", EDIT_SETS),
            route("<int:pk>/copy/", sets.copy, "copy-set", EDIT_SETS),
            route("<int:pk>/delete/", sets.delete, "delete-set", EDIT_SETS),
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


@set_button
def schedule(request: HttpRequest, draft: Draft) -> HttpResponse:
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        return set_page(request, draft, form=form)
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
