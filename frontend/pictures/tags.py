from typing import Any

from django import template

from frontend.runs.sharing import summary
from games.pictures.drawing import HEIGHT, WIDTH
from games.runs.models import Run

register = template.Library()


@register.inclusion_tag("pictures/_preview.html", takes_context=True)
def preview_picture(context: template.RequestContext, path: str, alt: str) -> dict[str, Any]:
    """For a page's `preview_image` block. Nothing is drawn until someone asks for `path`."""
    address = context.request.build_absolute_uri(path)
    return {"address": address, "alt": alt, "width": WIDTH, "height": HEIGHT}


@register.filter
def pictured_result(run: Run) -> str:
    """The figures on a run's card, in words."""
    return summary(run, placing=None)
