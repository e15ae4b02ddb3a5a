from collections.abc import Iterable

from django import template
from django.conf import settings

from frontend.web.views.language import catalogue_address
from games.infra import language
from solvers.language import joined

register = template.Library()

register.simple_tag(catalogue_address)
register.filter("isolate", language.isolate)
register.filter("ordinal", language.ordinal)


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate "English", which its reader then might not find."""
    return settings.LANGUAGES


@register.filter("joined")
def joined_items(items: Iterable[object]) -> str:
    return joined(map(language.isolate, items))
