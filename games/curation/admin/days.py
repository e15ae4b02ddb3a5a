"""Days: the page of one, and scheduling several."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.views.decorators.http import require_POST

from games.curation.actions import scheduling
from games.curation.actions.drafts import create_drafts, schedule_drafts
from games.curation.admin.calendar import Turnout, chosen_rules, month_page, turnouts
from games.curation.admin.forms import FillForm
from games.curation.admin.permissions import EDIT_SETS, SCHEDULE, SEE_SETS
from games.curation.admin.secrecy import has_finished, may_show
from games.curation.admin.seen import pack_versions, seen_versions
from games.curation.cards import cards_of
from games.curation.pages.secrecy import download
from games.curation.versions import coming_day_versions, day_version, require_day_unchanged
from games.dailies.actions.days import today
from games.dailies.models import Day
from games.engine.rules import GAMES, rules_for
from games.errors import NotFoundError
from games.staff import base
from games.staff.base import Section, page, route, staff
from games.staff.site import staff_site
from games.web.dates import parse_date
from games.web.versions import seen_version

SEE_DAYS = "games.view_day"


@admin.register(Day, site=staff_site)
class DayAdmin(Section[Day]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return month_page(request)

    def pages(self) -> list[URLPattern]:
        one = "<slug:game>/<slug:on>/"
        return [
            route("fill/", fill, "fill", SCHEDULE),
            route(one, show, "day", SEE_DAYS),
            route(f"{one}look/", agree_to_preview, "look-at-day", SEE_SETS),
            route(f"{one}export/", export, "export-day", SEE_SETS),
            route(f"{one}copy/", copy, "copy-day", EDIT_SETS),
            route(f"{one}unschedule/", unschedule, "unschedule", SCHEDULE),
        ]


def show(request: HttpRequest, game: str, on: str) -> HttpResponse:
    rules, date = rules_for(game), parse_date(on)
    coming = date > today(game).date
    is_curator = staff(request).has_perm(SEE_SETS)
    if coming and not is_curator:
        raise PermissionDenied
    day = Day.objects.select_related("puzzle_set__draft").filter(game=game, date=date).first()
    context: dict[str, Any] = {"rules": rules, "date": date, "coming": coming, "day": day}
    if day:
        context["turnout"] = turnouts([day]).get(day.pk, Turnout())
        context["version"] = day_version(day)
        context["finished"] = has_finished(request, day)
        if (is_curator or day.puzzle_set.is_public) and may_show(request, day, _subject(day)):
            context["cards"] = cards_of(rules, day.puzzle_set.puzzles)
    return page(
        request, "curation/day", f"{rules.title}, {date:%A} {date.day} {date:%B %Y}", **context
    )


@require_POST
def agree_to_preview(request: HttpRequest, game: str, on: str) -> HttpResponse:
    _day_to_show(request, game, on)
    return redirect("admin:day", game, on)


def export(request: HttpRequest, game: str, on: str) -> HttpResponse:
    day = _day_to_show(request, game, on)
    if day is None:
        return redirect("admin:day", game, on)
    return download(str(day), day.puzzle_set.puzzles)


@require_POST
def copy(request: HttpRequest, game: str, on: str) -> HttpResponse:
    day = _day_to_show(request, game, on)
    if day is None:
        return redirect("admin:day", game, on)
    [draft] = create_drafts(staff(request), game, day.puzzle_set.title, day.puzzle_set.puzzles)
    messages.success(request, f"This is a copy of the set of {day.date}.")
    return redirect("admin:set", draft.pk)


@require_POST
def unschedule(request: HttpRequest, game: str, on: str) -> HttpResponse:
    with base.refusals_as_messages(request):
        scheduling.unschedule(game, parse_date(on), seen_version(request))
        messages.success(request, f"{on} will have a generated set.")
    return redirect("admin:day", game, on)


def fill(request: HttpRequest) -> HttpResponse:
    rules = chosen_rules(request)
    first = request.GET.get("first")
    form = FillForm(rules.name, request.POST or None, initial={"first": first, "last": first})
    if form.is_valid():
        with base.refusals_into(form):
            schedule_drafts(
                form.plan,
                sets_seen=seen_versions(request, "sets_seen"),
                days_seen=seen_versions(request, "days_seen"),
                **form.options,
            )
            start, end = form.dates[0], form.dates[-1]
            span = start if start == end else f"every day from {start} to {end}"
            messages.success(request, f"Scheduled {span}.")
            calendar = reverse("admin:games_day_changelist")
            return redirect(f"{calendar}?game={rules.name}&month={start:%Y-%m}")
    return page(
        request,
        "curation/fill",
        "Fill dates",
        form=form,
        rules=rules,
        games=GAMES.values(),
        sets_seen=pack_versions(form.revisions),
        days_seen=pack_versions(coming_day_versions(rules.name)),
    )


def _day_to_show(request: HttpRequest, game: str, on: str) -> Day | None:
    """The day, if it is as its page showed it and the curator has agreed to see it."""
    day = Day.objects.filter(game=game, date=parse_date(on)).first()
    with base.refusals_as_messages(request):
        if day is None:
            raise NotFoundError(f"{on} has no set now.")
        require_day_unchanged(day, seen_version(request) or request.GET.get("seen"))
        return day if may_show(request, day, _subject(day)) else None
    return None


def _subject(day: Day) -> str:
    return f"The set of {day.date}"
