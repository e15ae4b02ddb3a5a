"""A trend's hundreds of numbers, which a template's loop takes ten times as long to write."""

from datetime import date
from functools import lru_cache

from django import template
from django.utils.formats import date_format
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext

from frontend.web.charts import Trend

register = template.Library()


@register.filter
def drawn(trend: Trend) -> SafeString:
    """Its line and points as SVG."""
    language = get_language()
    lines = [
        f'<line class="trend__line" x1="{a.x}%" y1="{a.y}%" x2="{b.x}%" y2="{b.y}%"/>'
        for a, b in trend.segments
    ]
    points = [
        f'<circle cx="{x}%" cy="{y}%" r="3.5">'
        f"<title>{_day_and_month(on, language)}: {value:d}</title></circle>"
        for on, value, x, y in trend.points
    ]
    return SafeString("".join(lines + points))


@register.filter
def listed(trend: Trend) -> str:
    separator = pgettext("between the items of a list", ", ")
    return separator.join([str(point.value) for point in trend.points])


@lru_cache(maxsize=1024)
def _day_and_month(on: date, language: str) -> str:
    return escape(date_format(on, "DAY_MONTH"))
