"""Who is calling."""

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games.errors import NotAllowedError, UnknownCallerError
from games.models import Player, Token
from games.queries.arrival import token_with_player


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def bearer_token(authorization: str) -> Token | None:
    """The token in an Authorization header, or None if the header is not a bearer's."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    token = token_with_player(Token.digest_of(secret.strip()))
    if token is None:
        raise UnknownCallerError("That token is unknown, or has been signed out.")
    if token.player.is_banned:
        raise NotAllowedError("This account is banned.", "banned")
    return token


def credential_of(proof: Token | SessionBase) -> str:
    """A short name for a token or session, from which neither can be recovered."""
    digest = proof.digest if isinstance(proof, Token) else Token.digest_of(proof.session_key or "")
    return digest[:16]
