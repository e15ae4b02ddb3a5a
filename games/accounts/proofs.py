"""How a browser has shown whose it is. allauth keeps that in the session, a record for each time.

Changes that someone who finds a device signed in must not make need a recent one.
"""

import time
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.account.internal.flows.login import record_authentication
from django.conf import settings
from django.http import HttpRequest

from games.accounts.models import Player

# allauth's names for the methods.
PASSWORD, FACTOR, PROVIDER = "password", "mfa", "socialaccount"


def record_proof(request: HttpRequest, player: Player, method: str, **details: Any) -> None:
    """Call once the player is signed in: it would wipe the proofs of anyone else who is."""
    record_authentication(request, player, method, **details)


def proofs(request: HttpRequest) -> list[dict[str, Any]]:
    """Those of whoever is signed in, oldest first. Each has a `method`, and a time `at`."""
    return list(get_authentication_records(request, request.user))


def has_recent_proof(request: HttpRequest) -> bool:
    """Signing in through a provider is none, since the provider may have asked for nothing."""
    return any(
        abs(time.time() - proof["at"]) < settings.ACCOUNT_REAUTHENTICATION_TIMEOUT
        and (proof["method"] != PROVIDER or proof.get("reauthenticated"))
        for proof in proofs(request)
    )
