from django import template

register = template.Library()


@register.filter
def duration(ms: int) -> str:
    """A measured time, as the play page writes it: "8.4 s" below a minute, then "1:08.4"."""
    minutes, tenths = divmod((ms + 50) // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}" if minutes else f"{tenths / 10:.1f} s"
