"""Who is calling."""

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from rest_framework.request import Request

from games.accounts.models import Player, Token
from games.errors import NotAllowedError, UnknownCallerError
from games.infra.prepared import Prepared, Slot

FIRST_CREDENTIAL = "credential"
"""Where a session whose key was replaced keeps the credential that its sockets know it by."""


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def bearer_token(authorization: str, *, only_reads: bool = False) -> Token | None:
    """The token in an Authorization header, or None if the header is not a bearer's.

    Every request and socket passes here. A read-only token is refused unless it `only_reads`.
    """
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    token = _token_with(Token.digest_of(secret.strip()))
    if token is None:
        raise UnknownCallerError(_("That token is unknown, or has been signed out."))
    if token.expires_at and token.expires_at <= timezone.now():
        message = _("That token expired at %(date_and_time)s UTC. Make a new one.")
        moment = date_format(token.expires_at, "DATE_CLOCK")
        raise UnknownCallerError(message % {"date_and_time": moment}, "token_expired")
    if token.player.is_banned:
        raise NotAllowedError(_("This account is banned."), "banned")
    if token.is_read_only and not only_reads:
        message = _("That token is read-only, so it cannot play or change anything.")
        raise NotAllowedError(message, "read_only_token")
    return token


def _token_with(digest: str) -> Token | None:
    if player := token_holders.first(digest):
        return Token(player=player, digest=digest)
    return Token.objects.select_related("player").filter(digest=digest).first()


def credential_of(proof: Token | SessionBase) -> str:
    """A short name for a token or session, from which neither can be recovered."""
    if isinstance(proof, Token):
        return proof.digest[:16]
    return proof.get(FIRST_CREDENTIAL) or Token.digest_of(proof.session_key or "")[:16]


def renewal_key(session_key: str) -> str:
    """Where the cache briefly holds the key that replaced this one."""
    return f"renewed:{Token.digest_of(session_key)}"


def caller(request: Request) -> Player:
    """The player behind a route that demands one."""
    assert isinstance(request.user, Player)
    return request.user


@Prepared
def token_holders(digest: Slot) -> QuerySet[Player]:
    """The holder of a token with no limits, which is the kind that a crowd arrives with."""
    return Player.objects.filter(
        tokens__digest=digest, tokens__is_read_only=False, tokens__expires_at=None
    )
