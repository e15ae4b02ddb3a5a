"""The two ways in which a caller is known: a bearer token, or a session cookie."""

import secrets
from typing import Any

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from games.actions.holding import disconnect
from games.actions.players import create_guest
from games.errors import UnknownCallerError
from games.inserting import insert_new
from games.limits import NEW_PLAYERS
from games.models import Player, Token
from games.queries.callers import credential_of


def issue_token(player: Player, label: str = "") -> str:
    """A new token's secret, which cannot be read back later."""
    secret = secrets.token_urlsafe(32)
    token = Token(player=player, digest=Token.digest_of(secret), label=label)
    if player.is_guest:
        insert_new(token)
        return secret
    with transaction.atomic():
        # A password is slow to check, and a change meanwhile must not leave the old one a token.
        current = Player.objects.lock(player.pk)
        if current is None or current.password != player.password:
            raise UnknownCallerError("This account's password has just changed.", "bad_credentials")
        insert_new(token)
    return secret


@transaction.atomic
def revoke_token(token: Token) -> None:
    Token.objects.filter(digest=token.digest).delete()
    disconnect(token.player, credential_of(token))


def ensure_player(request: HttpRequest) -> Player:
    """The page's visitor, who is made a guest and given a cookie if they are nobody yet."""
    if isinstance(request.user, Player):
        return request.user
    NEW_PLAYERS.spend(request)
    guest = create_guest()
    login(request, guest)
    return guest


def close_session_sockets(request: HttpRequest, user: Player | None, **_: Any) -> None:
    """Receives `user_logged_out`, so that the admin's sign-out counts too."""
    if user and request.session.session_key:
        credential = credential_of(request.session)
        request.session.flush()  # First, or a socket could reconnect in between.
        if user.pk:  # A player who was just deleted has lost their sockets already.
            disconnect(user, credential)
