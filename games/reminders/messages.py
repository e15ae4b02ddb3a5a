"""What a notification says. The service worker shows it, and has no words of its own."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import orjson
from django.core import signing

from games.errors import BadInputError
from games.reminders.models import Reminder
from games.site.addresses import logo_address
from games.site.models import LogoKind
from games.site.queries import site_settings

_SALT = "fewest.reminders.stop"


def message_for(reminder: Reminder, now: datetime, day_ends_at: datetime, is_last: bool) -> bytes:
    zone = ZoneInfo(reminder.time_zone)
    return orjson.dumps(
        {
            "title": _title(),
            "body": _body(now.astimezone(zone), day_ends_at.astimezone(zone), is_last),
            "icon": logo_address(site_settings(), LogoKind.ICON),
            "stop_label": "Stop reminders",
            "stop_token": signing.Signer(salt=_SALT).sign(str(reminder.pk)),
            "time_zone": reminder.time_zone,
        }
    )


def reminder_id_in(stop_token: str) -> int:
    """The token can stop one reminder and do nothing else, so it never expires."""
    try:
        return int(signing.Signer(salt=_SALT).unsign(stop_token))
    except signing.BadSignature as error:
        raise BadInputError("That token is not from a reminder.", "bad_token") from error


def _title() -> str:
    """A browser says only which address a notification is from, so a host's own name is added."""
    site = site_settings()
    if site.is_renamed:
        return f"Today’s {site.name} puzzles are waiting"
    return "Today’s puzzles are waiting"


def _body(now: datetime, ends_at: datetime, is_last: bool) -> str:
    if is_last:
        return "It has been a while, so this is your last reminder. Come back whenever you like."
    if ends_at.time() == time.min:
        return "You can play them until midnight."
    if ends_at.date() == now.date():
        return f"You can play them until {ends_at:%H:%M}."
    return f"You can play them until {ends_at:%H:%M} tomorrow."
