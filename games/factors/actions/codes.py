"""Checking a typed code: an app's, or a recovery code.

Wrong and spent codes are noted in the factor's own row, because a cache may forget them.
"""

import math
import secrets
import time
import unicodedata
from base64 import b32encode

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.accounts.login_limits import digest
from games.accounts.models import Player
from games.errors import BadInputError, TooManyError
from games.factors.queries import APP, RECOVERY_CODES, factors_of

APP_DIGITS = 6
_DAY = 24 * 60 * 60
# The most wrong codes, and in how many seconds. Recovery codes are too long to need a daily limit,
# so they let the owner in after someone else has used up the app's tries.
_LIMITS = {APP: [(5, 300), (30, _DAY)], RECOVERY_CODES: [(5, 300)]}
_WRONG = {
    APP: gettext_lazy(
        "That is not the code that your app shows now. Check that its device has the right time."
    ),
    RECOVERY_CODES: gettext_lazy("That is not one of your recovery codes, or it has been used."),
}


def new_app_secret() -> str:
    """Encrypted, as it is stored."""
    return str(get_adapter().encrypt(b32encode(secrets.token_bytes(20)).decode()))


def tested_app(player: Player, secret: str, typed: str) -> Authenticator:
    """An unsaved app with that secret, if the code shows that the player's device has it."""
    app = Authenticator(user=player, type=APP, data={"secret": secret})
    if not _spend(app, _digits_of(typed)):
        raise BadInputError(_WRONG[APP], "wrong_code")
    return app


def spend_code(player: Player, typed: str) -> Authenticator:
    """The factor that the code is from. It will not be accepted again."""
    code = _digits_of(typed)
    kind = {APP_DIGITS: APP, settings.MFA_RECOVERY_CODE_DIGITS: RECOVERY_CODES}.get(len(code))
    if kind is None:
        message = ngettext(
            "An app's code has %(count)s digit, and a recovery code has %(other)s.",
            "An app's code has %(count)s digits, and a recovery code has %(other)s.",
            APP_DIGITS,
        )
        lengths = {"count": APP_DIGITS, "other": settings.MFA_RECOVERY_CODE_DIGITS}
        raise BadInputError(message % lengths, "wrong_code")
    with transaction.atomic():
        Player.objects.lock(player.pk)
        factor = factors_of(player, kind).first()
        is_right = factor is not None and _try(factor, code)
    # Raised out here, or the count of wrong codes would be rolled back.
    if not is_right:
        raise BadInputError(_WRONG[kind], "wrong_code")
    return factor


def _try(factor: Authenticator, code: str) -> bool:
    now = time.time()
    wrong = [at for at in factor.data.get("wrong_at", []) if abs(now - at) < _DAY]
    if settings.FEWEST_RATE_LIMITS:
        _require_tries_left(factor.type, wrong, now)
    is_right = _spend(factor, code)
    kept = max(most for most, _seconds in _LIMITS[factor.type])
    factor.data["wrong_at"] = [] if is_right else [*wrong, now][-kept:]
    factor.save(update_fields=["data"])
    return is_right


def _require_tries_left(kind: str, wrong_at: list[float], now: float) -> None:
    wait = max(
        min(seconds, wrong_at[-most] + seconds - now) if len(wrong_at) >= most else 0
        for most, seconds in _LIMITS[kind]
    )
    if wait > 0:
        message = _(
            "Too many wrong codes. Try again in %(minutes)s min, or use another factor."
            " If they were not yours, someone has your password."
        )
        raise TooManyError(message % {"minutes": math.ceil(wait / 60)}, math.ceil(wait))


def _spend(factor: Authenticator, code: str) -> bool:
    checker = factor.wrap()
    if factor.type == RECOVERY_CODES:
        is_right = bool(checker.validate_code(code))
        factor.data = checker.instance.data  # It marks the code on a copy of the row.
        return is_right
    spent = factor.data.get("spent", [])
    if digest(code) in spent:
        raise BadInputError(
            _("That code has been used. Wait for your app's next one."), "wrong_code"
        )
    if not checker.validate_code(code):
        return False
    # No more codes than these can be accepted while one is still good.
    factor.data["spent"] = [*spent, digest(code)][-(4 * settings.MFA_TOTP_TOLERANCE + 1) :]
    return True


def _digits_of(typed: str) -> str:
    """Codes are shown in groups, and a keyboard may have the digits of another script."""
    return "".join(str(unicodedata.decimal(each)) for each in typed if each.isdecimal())
