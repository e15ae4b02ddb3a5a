"""What a notification says. The service worker shows it, and has no words of its own."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import orjson
from django.conf import settings
from django.core import signing
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.errors import BadInputError
from games.infra.language import isolate
from games.reminders.models import Reminder
from games.site.addresses import logo_address
from games.site.models import LogoKind
from games.site.queries import site_settings

_SALT = "fewest.reminders.stop"


def message_for(
    reminder: Reminder,
    now: datetime,
    day_ends_at: datetime,
    is_last: bool,
    chosen_language: str = "",
) -> bytes:
    """In the language that the player chose, or else in the one that their browser last used."""
    zone = ZoneInfo(reminder.time_zone)
    with translation.override(chosen_language or reminder.language or settings.LANGUAGE_CODE):
        return orjson.dumps(
            {
                "title": _title(),
                "body": _body(now.astimezone(zone), day_ends_at.astimezone(zone), is_last),
                "icon": logo_address(site_settings(), LogoKind.ICON),
                "stop_label": _("Stop reminders"),
                "stop_token": signing.Signer(salt=_SALT).sign(str(reminder.pk)),
                "time_zone": reminder.time_zone,
            }
        )


def reminder_id_in(stop_token: str) -> int:
    """The token can stop one reminder and do nothing else, so it never expires."""
    try:
        return int(signing.Signer(salt=_SALT).unsign(stop_token))
    except signing.BadSignature as error:
        raise BadInputError(_("That token is not from a reminder."), "bad_token") from error


def _title() -> str:
    """A browser says only which address a notification is from, so a host's own name is added."""
    site = site_settings()
    if site.is_renamed:
        return _("Today’s %(site)s puzzles are waiting") % {"site": isolate(site.name)}
    return _("Today’s puzzles are waiting")


def _body(now: datetime, ends_at: datetime, is_last: bool) -> str:
    if is_last:
        return _("It has been a while, so this is your last reminder. Come back whenever you like.")
    if ends_at.time() == time.min:
        # Translators: "them" is today's puzzles, which the notification's title names.
        return _("You can play them until midnight.")
    clock = {"time": date_format(ends_at, "CLOCK")}
    if ends_at.date() == now.date():
        # Translators: "them" is today's puzzles, which the notification's title names.
        return _("You can play them until %(time)s.") % clock
    # Translators: "them" is today's puzzles, which the notification's title names.
    return _("You can play them until %(time)s tomorrow.") % clock
