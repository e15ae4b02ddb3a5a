"""Reading what a browser's `PushSubscription.toJSON()` gives."""

from base64 import b64decode
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext as _

from games.errors import BadInputError
from games.reminders.services import known_address

_POINT_BYTES = 65
_SECRET_BYTES = 16


class Subscription(NamedTuple):
    service: str
    endpoint: str
    p256dh: str
    auth: str


class _Keys(msgspec.Struct):
    p256dh: str
    auth: str


class _Given(msgspec.Struct):
    endpoint: str
    keys: _Keys


def read_subscription(text: str) -> Subscription:
    try:
        given = msgspec.json.decode(text, type=_Given)
    except (msgspec.DecodeError, RecursionError) as error:
        message = _("The browser’s subscription cannot be read: %(reason)s.") % {"reason": error}
        raise BadInputError(message, "bad_subscription") from error
    address = known_address(given.endpoint)
    if address is None:
        raise BadInputError(
            _(
                "This browser uses a push service that the site does not send to."
                " The calendar file works anywhere."
            ),
            "unknown_push_service",
        )
    p256dh, auth = given.keys.p256dh.rstrip("="), given.keys.auth.rstrip("=")
    if not _is_public_key(_decoded(p256dh)):
        raise BadInputError(
            _("The browser’s key p256dh is not a P-256 public key."), "bad_push_key"
        )
    if len(_decoded(auth)) != _SECRET_BYTES:
        raise BadInputError(_("The browser’s key auth is not 16 bytes long."), "bad_push_key")
    return Subscription(address.service, given.endpoint, p256dh, auth)


def _decoded(text: str) -> bytes:
    try:
        return b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
    except ValueError:
        return b""


def _is_public_key(point: bytes) -> bool:
    # Imported here, because every process loads this module and few ever need the library.
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == _POINT_BYTES
