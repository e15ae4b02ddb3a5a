from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.actions.language import inherit_language
from games.accounts.actions.signing_out import disconnect
from games.accounts.actions.tidying import (
    remove_expired_sessions,
    remove_expired_tokens,
    remove_idle_guests,
    remove_rested_names,
)
from games.accounts.models import Player
from games.accounts.queries.callers import credential_of
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted
from games.infra.signals import tidying


@receiver(user_logged_in)
def keep_browsers_language(request: HttpRequest, user: Player, **_: Any) -> None:
    """It runs before Django's receiver sets `last_login`, as this app is installed first."""
    inherit_language(user, request)


@receiver(user_logged_out)
def close_session_sockets(request: HttpRequest, user: Player | None, **_: Any) -> None:
    """A receiver, so that signing out of the admin counts too."""
    if user and request.session.session_key:
        credential = credential_of(request.session)
        request.session.flush()  # Before the sockets close, so that none can reconnect.
        disconnect(user, credential)


@receiver(data_wanted)
def export_credentials(player: Player, **_: Any) -> Sections:
    return {
        "tokens": section(player.tokens.all(), "label", "is_read_only", "created_at", "expires_at"),
        "addresses": section(EmailAddress.objects.filter(user=player), "email", "verified"),
        "barred_names": section(player.barred_names.all(), "name", "barred_at"),
        "former_names": section(player.former_names.all(), "name", "freed_at"),
    }


@receiver(tidying)
def remove_guests_and_sessions(**_: Any) -> int:
    return remove_idle_guests() + remove_expired_sessions() + remove_expired_tokens()


@receiver(tidying)
def remove_former_names(**_: Any) -> int:
    return remove_rested_names()
