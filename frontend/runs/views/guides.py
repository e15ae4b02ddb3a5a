"""How to play, to read and to try. Neither needs a player or starts a clock."""

from functools import cache

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.engine.rules import GAMES, rules_for
from games.errors import NotFoundError
from games.runs.queries.runs import has_begun


def game_templates(game: str, part: str) -> list[str]:
    """A game's own template for part of a page, then the one for games that bring none."""
    return [f"play/games/{game}/{part}.html", f"play/games/any/{part}.html"]


@cache
def has_lesson(game: str) -> bool:
    return finders.find(f"js/boards/{game}/lesson.js") is not None


def needs_lesson(player: Player | None, game: str) -> bool:
    return has_lesson(game) and not (player and has_begun(player, game))


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    guides = [
        (rules, game_templates(name, "guide"), has_lesson(name)) for name, rules in GAMES.items()
    ]
    return render(request, "runs/how_to_play.html", {"guides": guides})


@require_safe
@never_cache
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    """It leads on to the daily, to practice once that is played, or back to the page in `next`."""
    rules = rules_for(game)
    if not has_lesson(rules.name):
        raise NotFoundError(_("%(game)s has no lesson.") % {"game": rules.label})
    back = request.GET.get("next", "")
    is_on_site = url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return render(request, "runs/lesson.html", {"rules": rules, "back": back if is_on_site else ""})
