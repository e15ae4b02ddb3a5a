from django import template
from django.http import HttpRequest
from django.utils.translation import pgettext

from games.accounts.models import Player
from games.reminders.queries import any_reminder_of, reminder_here

register = template.Library()


@register.filter
def has_reminder(player: Player) -> bool:
    return any_reminder_of(player)


@register.filter
def reminder_setting(request: HttpRequest) -> str:
    """What the account page says that the reminder is set to."""
    if here := reminder_here(request):
        return f"{here.hour:02}:00"
    elsewhere = isinstance(request.user, Player) and has_reminder(request.user)
    return (
        pgettext("a reminder", "On another device") if elsewhere else pgettext("a reminder", "Off")
    )
