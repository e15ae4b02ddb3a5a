from django import template

register = template.Library()


@register.filter
def duration(ms: int) -> str:
    """A measured time, as the play page writes it: "8.4 s" below a minute, then "1:08.4"."""
    minutes, tenths = divmod((ms + 50) // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}" if minutes else f"{tenths / 10:.1f} s"


@register.filter
def exact_duration(ms: int) -> str:
    """A time that decides a rank, with every digit that does: "8.412 s", or "1:08.412"."""
    minutes, rest = divmod(ms, 60_000)
    return f"{minutes}:{rest / 1000:06.3f}" if minutes else f"{rest / 1000:.3f} s"
