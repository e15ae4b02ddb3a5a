"""Who is calling."""

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games.errors import NotAllowedError, UnknownCallerError
from games.models import Player, Token
from games.queries.arrival import token_holders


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
    digest = proof.digest if isinstance(proof, Token) else Token.digest_of(proof.session_key or "")
    return digest[:16]
