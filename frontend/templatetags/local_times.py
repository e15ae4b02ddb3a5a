from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html

register = template.Library()


@register.filter(expects_localtime=True)
def local_time(at: datetime) -> str:
    """An instant for a sentence. `events/local-times.js` rewrites it in the device's zone."""
    words = date_format(at, "WEEKDAY_DAY_MONTH_CLOCK_ZONE")
    return format_html('<time datetime="{}" data-local>{}</time>', at.isoformat(), words)
