"""An Atom feed of each closed day's winners."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import NAMESPACE_URL, uuid5

from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from games.engine.rules import GAMES, Rules, rules_for
from games.infra.language import isolate
from games.leaderboards.actions.settling import settled_podiums
from games.leaderboards.queries.podiums import Podium
from games.site.queries import site_settings
from games.web.cors import public_read
from games.web.language import asked_language

DAYS = 30
MOST_NAMES = 10
KEPT_SECONDS = 60


class Subject(NamedTuple):
    rules: Rules | None
    """None is every game."""
    origin: str
    path: str
    lang: str = ""


class Entry(NamedTuple):
    podium: Podium
    origin: str


class WinnersFeed(Feed[Entry, Subject]):
    feed_type = Atom1Feed

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Subject:
        rules = rules_for(kwargs["game"]) if kwargs["game"] else None
        origin = f"{request.scheme}://{request.get_host()}"
        return Subject(rules, origin, request.path, asked_language(request))

    def title(self, subject: Subject) -> str:
        site = isolate(site_settings().name)
        if subject.rules:
            return _("%(site)s: %(game)s winners") % {"site": site, "game": subject.rules.label}
        return _("%(site)s: winners") % {"site": site}

    def feed_url(self, subject: Subject) -> str:
        """Readers may follow this address from then on, so it keeps the language."""
        return f"{subject.path}?lang={subject.lang}" if subject.lang else subject.path

    def author_name(self) -> str:
        return site_settings().name

    def feed_guid(self, subject: Subject) -> str:
        return subject.origin + subject.path

    def link(self, subject: Subject) -> str:
        if subject.rules:
            return reverse("leaderboard", args=[subject.rules.name, "today"])
        return reverse("leaderboards")

    def items(self, subject: Subject) -> list[Entry]:
        games = [subject.rules.name] if subject.rules else list(GAMES)
        return [Entry(podium, subject.origin) for podium in settled_podiums(games, DAYS)]

    def item_guid(self, item: Entry) -> str:
        """The commitment is the day's alone, and outlasts a new name or address for the site."""
        return uuid5(NAMESPACE_URL, item.podium.day.commitment).urn

    def item_title(self, item: Entry) -> str:
        """Atom's titles are plain text, which the stock method would escape a second time."""
        return _render("title.txt", item)

    def item_description(self, item: Entry) -> str:
        return _render("summary.html", item)

    def item_link(self, item: Entry) -> str:
        return reverse("leaderboard", args=[item.podium.day.game, item.podium.day.date])

    def item_pubdate(self, item: Entry) -> datetime:
        return item.podium.day.closes_at

    item_updateddate = item_pubdate


@public_read
@require_safe
@cache_control(public=True, max_age=KEPT_SECONDS)
@conditional_page
def winners(request: HttpRequest, game: str = "") -> HttpResponse:
    response = WinnersFeed()(request, game=game)
    # A ban or a rename changes an entry but not its date, so only the ETag can tell.
    del response["Last-Modified"]
    return response


def _render(template: str, item: Entry) -> str:
    podium = item.podium
    context = {
        "podium": podium,
        "day": podium.day,
        "origin": item.origin,
        "named": podium.finishers[:MOST_NAMES],
        "unnamed": len(podium.finishers[MOST_NAMES:]),
    }
    return render_to_string(f"leaderboards/winners/{template}", context).strip()
