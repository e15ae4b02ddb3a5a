"""The two ways in which a caller is known: a bearer token, or a session cookie."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.actions.players import create_guest
from games.accounts.actions.signing_out import disconnect
from games.accounts.limits import NEW_PLAYERS
from games.accounts.models import Player, Token
from games.accounts.queries.callers import credential_of
from games.errors import UnknownCallerError


def issue_token(
    player: Player, label: str = "", *, read_only: bool = False, lasts: timedelta | None = None
) -> str:
    """A new token's secret, which cannot be read back later."""
    secret = secrets.token_urlsafe(32)
    token = Token(player=player, digest=Token.digest_of(secret), label=label)
    token.is_read_only, token.expires_at = read_only, timezone.now() + lasts if lasts else None
    if player.is_guest:
        token.save()
        return secret
    with transaction.atomic():
        # The password may have changed while it was being checked, and the old one gets no token.
        current = Player.objects.lock(player.pk)
        if current is None or current.password != player.password:
            raise UnknownCallerError(
                _("This account's password has just changed."), "bad_credentials"
            )
        token.save()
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
    # Django has changed the CSRF secret. But nobody signed in, so forms in other tabs stay good.
    if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        request.META["CSRF_COOKIE"] = secret
    return guest
