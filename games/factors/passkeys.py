"""The two halves of a browser's exchange with a passkey: a challenge, and its answer."""

import ipaddress
import json
import re
import struct
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.forms import AddWebAuthnForm, AuthenticateWebAuthnForm, LoginWebAuthnForm

# allauth offers these only inside views that bring their own pages and rules.
from allauth.mfa.webauthn.internal.auth import begin_authentication, begin_registration
from django.forms import Form
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.errors import BadInputError

# What our script sends is JSON whose strings are all base64. So it holds no escape, such as the
# NUL that PostgreSQL would refuse, and no deep nesting.
_AS_SENT = re.compile(r'\{[\w":,-]+(\{[\w":,-]+\})?\}', re.ASCII)
_LONGEST_ANSWER = 16_000


def obstacle_to_passkeys(request: HttpRequest) -> str:
    """Why no browser would use a passkey at this address: "ip", "http", or "" if it would."""
    host, _port = split_domain_port(request.get_host())
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return "" if request.is_secure() or f".{host}".endswith(".localhost") else "http"
    return "ip"


def challenge_to_add(player: Player) -> dict[str, Any]:
    return dict(begin_registration(player, passwordless=True)["publicKey"])


def challenge_to_show(player: Player | None) -> dict[str, Any]:
    """For one of the player's passkeys, or for anyone's."""
    return dict(begin_authentication(player)["publicKey"])


def new_credential(player: Player, answer: str) -> dict[str, Any]:
    if not _is_good(answer, AddWebAuthnForm({"credential": answer}, user=player)):
        raise BadInputError(_("That passkey could not be checked. Try again."), "bad_passkey")
    return dict(json.loads(answer))


def shown_passkey(player: Player | None, answer: str) -> Authenticator:
    given = {"credential": answer}
    form = AuthenticateWebAuthnForm(given, user=player) if player else LoginWebAuthnForm(given)
    if not _is_good(answer, form):
        raise BadInputError(
            _(
                "That passkey was not accepted. It may have been removed from its account."
                " Try again, or another way."
            ),
            "bad_passkey",
        )
    return form.cleaned_data["credential"]


def _is_good(answer: str, form: Form) -> bool:
    if len(answer) > _LONGEST_ANSWER or not _AS_SENT.fullmatch(answer):
        return False
    try:
        return form.is_valid()
    except (LookupError, RecursionError, TypeError, struct.error):
        return False  # allauth lets these through when a part of the answer cannot be decoded.
