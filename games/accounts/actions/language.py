from django.conf import settings
from django.http import HttpRequest

from games.accounts.models import Player
from games.web.language import is_offered


def choose_language(player: Player, language: str) -> None:
    """A blank one leaves it to each browser."""
    Player.objects.filter(pk=player.pk).update(language=language)
    player.language = language


def inherit_language(player: Player, request: HttpRequest) -> None:
    """A new player starts with the choice that was made in their browser before they were one."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if is_offered(chosen) and not player.language and player.last_login is None:
        choose_language(player, chosen)
