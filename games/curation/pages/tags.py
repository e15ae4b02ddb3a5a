from collections.abc import Iterable

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.curation.cards import Card
from games.curation.models import Draft
from games.curation.pages.shelves import Shelf
from games.dailies.models import Event
from solvers.language import joined

register = template.Library()


@register.simple_tag(takes_context=True)
def shelf_url(context: template.Context, page: str, *args: object) -> str:
    shelf: Shelf = context["shelf"]
    return shelf.url(page, *args)


@register.simple_tag
def new_event_url(draft: Draft) -> str:
    return reverse("event-new", args=[draft.league_id], query={"set": draft.pk})


@register.filter
def puzzle_links(cards: Iterable[Card]) -> SafeString:
    link = '<a href="#puzzle-{0}">{0}</a>'
    return SafeString(joined(format_html(link, card.number) for card in cards))


@register.filter
def quoted_titles(events: Iterable[Event]) -> SafeString:
    # Translators: A title between the language's own quotation marks.
    quotes = escape(_("“%(title)s”"))
    titles = (format_html("<bdi>{}</bdi>", event.title) for event in events)
    return SafeString(joined(quotes % {"title": title} for title in titles))
