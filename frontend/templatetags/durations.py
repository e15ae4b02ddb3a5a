from django import template
from django.utils.translation import gettext as _

from games.infra.language import number

register = template.Library()


@register.filter
def duration(ms: int) -> str:
    """A measured time, as the play page writes it: "8.4 s" below a minute, then "1:08.4"."""
    minutes, tenths = divmod((ms + 50) // 100, 600)
    return _written(minutes, tenths / 10, decimals=1)


@register.filter
def exact_duration(ms: int) -> str:
    """A time that decides a rank, with every digit that does: "8.412 s", or "1:08.412"."""
    minutes, rest = divmod(ms, 60_000)
    return _written(minutes, rest / 1000, decimals=3)


def _written(minutes: int, seconds: float, decimals: int) -> str:
    figure = number(seconds, decimals)
    if minutes:
        return f"{minutes}:{figure.zfill(decimals + 3)}"
    return _("%(seconds)s s") % {"seconds": figure}
