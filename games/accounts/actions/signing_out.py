"""Closing the sockets of a credential that has died, and keeping those of one that is renewed."""

from django.contrib.auth import update_session_auth_hash
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest

from games.accounts.models import Player
from games.accounts.queries.callers import FIRST_CREDENTIAL, credential_of, renewal_key
from games.accounts.signals import signed_out
from games.infra.notifications import notify

_SECONDS_FOR_SOCKETS_TO_FOLLOW = 300


def player_topic(player_id: int) -> str:
    """The topic that says that one of the player's credentials has died or been replaced."""
    return f"player/{player_id}"


@transaction.atomic
def disconnect(player: Player, credential: str | None = None, keep: str | None = None) -> None:
    """Close as signed out the sockets opened with one credential, or with any except `keep`."""
    notify(player_topic(player.pk))
    signed_out.send(Player, player=player, credential=credential, keep=keep)


def renew_session(request: HttpRequest, player: Player) -> str:
    """Replace the browser's cookie, and keep its open sockets. Returns their credential.

    A stolen copy of the cookie then neither outlives a new password nor gains a factor's rights.
    """
    session = request.session
    credential = session[FIRST_CREDENTIAL] = credential_of(session)
    old_key = session.session_key or ""
    update_session_auth_hash(request, player)
    session.save()
    cache.set(renewal_key(old_key), session.session_key, _SECONDS_FOR_SOCKETS_TO_FOLLOW)
    notify(player_topic(player.pk))  # Sockets follow only when they look at their session again.
    return credential
