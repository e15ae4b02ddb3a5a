"""Who is calling."""

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.request import Request

from games.accounts.models import Player, Token
from games.errors import NotAllowedError, UnknownCallerError
from games.infra.prepared import Prepared, Slot

FIRST_CREDENTIAL = "credential"
"""Where a session whose key was replaced keeps the credential that its sockets know it by."""


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def bearer_token(authorization: str) -> Token | None:
    """The token in an Authorization header, or None if the header is not a bearer's."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    digest = Token.digest_of(secret.strip())
    player = token_holders.first(digest)
    if player is None:
        raise UnknownCallerError("That token is unknown, or has been signed out.")
    if player.is_banned:
        raise NotAllowedError("This account is banned.", "banned")
    return Token(player=player, digest=digest)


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
    return Player.objects.filter(tokens__digest=digest)
