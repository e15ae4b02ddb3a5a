"""The reminder for where Web Push cannot work: a daily event for the player's own calendar."""

from datetime import datetime, time, timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from games.infra.language import isolate
from games.site.queries import site_settings


def calendar_file(hour: int, site_url: str) -> bytes:
    now = timezone.now()
    title = _("Play today’s %(site)s puzzles") % {"site": isolate(site_settings().name)}
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", timedelta())

    event = Event()
    # With the same UID and a higher sequence, a second file moves the event and adds no other.
    event.add("uid", f"fewest-daily-reminder@{urlsplit(site_url).netloc}")
    event.add("sequence", int(now.timestamp()) // 10)
    event.add("dtstamp", now)
    # A time with no zone is that hour wherever the player is, in summer and in winter.
    event.add("dtstart", datetime.combine(timezone.localdate(now), time(hour)))
    event.add("duration", timedelta(minutes=10))
    event.add("rrule", {"freq": "daily"})
    event.add("transp", "TRANSPARENT")
    event.add("summary", title)
    event.add("description", site_url)
    event.add("url", site_url)
    event.add_component(alarm)

    calendar = Calendar()
    calendar.add("prodid", "-//Fewest//Daily reminder//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
