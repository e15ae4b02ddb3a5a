from django import template

from games.curation.pages.shelves import Shelf

register = template.Library()


@register.simple_tag(takes_context=True)
def shelf_url(context: template.Context, page: str, *args: object) -> str:
    shelf: Shelf = context["shelf"]
    return shelf.url(page, *args)
