from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.reminders.forms import USUAL_HOUR, DeviceForm, HourForm, ReminderForm, problems_of
from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import credential_of, visitor
from games.dailies.actions.days import today
from games.engine.rules import GAMES
from games.errors import BadInputError, NotFoundError
from games.reminders import vapid
from games.reminders.actions import devices
from games.reminders.actions.sending import GIVE_UP_AFTER
from games.reminders.calendar_file import calendar_file
from games.reminders.messages import reminder_id_in
from games.reminders.queries import next_expected, reminder_here, reminders_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def reminder(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = ReminderForm(request.POST)
    if not form.is_valid():
        return _page(request, form.cleaned_data.get("hour"), problems_of(form))
    player = ensure_player(request)
    devices.turn_on(
        player, credential_of(request.session), language=get_language() or "", **form.cleaned_data
    )
    return redirect("reminder")


def _page(
    request: HttpRequest, hour: int | None = None, problems: list[str] | None = None
) -> HttpResponse:
    here, days = reminder_here(request), [today(game) for game in GAMES]
    if hour is None:
        hour = here.hour if here else USUAL_HOUR
    context = {
        "reminder": here,
        "next_at": here and next_expected(here, days),
        "elsewhere": reminders_of(visitor(request)).exclude(pk=here.pk if here else 0).count(),
        "form": HourForm(initial={"hour": hour}),
        "problems": problems,
        "key": vapid.public_key(),
        "next_day_at": min(day.ends_at for day in days),
        "give_up_days": GIVE_UP_AFTER.days,
    }
    return render(request, "reminders/reminder.html", context)


@require_POST
def stop_here(request: HttpRequest) -> HttpResponse:
    if here := reminder_here(request):
        devices.stop(here.pk)
    messages.success(request, _("This device will get no more reminders."))
    return redirect("reminder")


@require_POST
def stop_elsewhere(request: HttpRequest) -> HttpResponse:
    if player := visitor(request):
        devices.stop_elsewhere(player, credential_of(request.session))
        messages.success(request, _("Your other devices will get no more reminders."))
    return redirect("reminder")


@csrf_exempt
@require_POST
def stop_by_token(request: HttpRequest) -> HttpResponse:
    """For the notification's button. Its token is the only proof, so no session is needed."""
    devices.stop(reminder_id_in(request.POST.get("token", "")))
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def device(request: HttpRequest) -> HttpResponse:
    """For the service worker, which reads what it needs and then reports a change."""
    here = reminder_here(request)
    if here is None:
        raise NotFoundError(_("This browser has no reminder."))
    if request.method != "POST":
        return JsonResponse({"key": vapid.public_key(), "csrf_token": get_token(request)})
    devices.renew(
        here.player,
        here.credential,
        language=get_language() or "",
        **_valid(DeviceForm(request.POST)),
    )
    return HttpResponse(status=204)


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    hour = _valid(HourForm({"hour": request.GET.get("hour", USUAL_HOUR)}))["hour"]
    return HttpResponse(
        calendar_file(hour, request.build_absolute_uri("/")),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "fewest-reminder.ics")},
    )


def _valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise BadInputError(" ".join(problems_of(form)))
    return form.cleaned_data
