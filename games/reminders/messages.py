"""What a notification says. The service worker shows it, and has no words of its own."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import orjson
from django.core import signing
from django.templatetags.static import static

from games.errors import BadInputError
from games.reminders.models import Reminder

_SALT = "fewest.reminders.stop"


def message_for(reminder: Reminder, now: datetime, day_ends_at: datetime, is_last: bool) -> bytes:
    zone = ZoneInfo(reminder.time_zone)
    return orjson.dumps(
        {
            "title": "Today’s puzzles are waiting",
            "body": _body(now.astimezone(zone), day_ends_at.astimezone(zone), is_last),
            "icon": static("img/icon-192.png"),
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


def _body(now: datetime, ends_at: datetime, is_last: bool) -> str:
    if is_last:
        return "It has been a while, so this is your last reminder. Come back whenever you like."
    if ends_at.time() == time.min:
        return "You can play them until midnight."
    if ends_at.date() == now.date():
        return f"You can play them until {ends_at:%H:%M}."
    return f"You can play them until {ends_at:%H:%M} tomorrow."
