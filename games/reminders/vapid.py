"""How the site proves itself to push services (VAPID, RFC 8292).

The key is derived from the secret key, so it needs no setting and is the same in every process.
"""

import time
from email.utils import parseaddr

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

_SECONDS_VALID = 12 * 60 * 60


def public_key() -> str:
    """What a browser subscribes with. Its service then takes messages signed by no other key."""
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def authorization(origin: str) -> str:
    """The Authorization header for the push service at that origin."""
    claims = {
        "aud": origin,
        "sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
        "exp": int(time.time()) + _SECONDS_VALID,
    }
    # The library's own check of the address refuses some that services take, such as a@intranet.
    return str(Vapid(_private_key(), {"no-strict": True}).sign(claims)["Authorization"])


def _private_key() -> ec.EllipticCurvePrivateKey:
    # A change to the salt or to this sum would end every subscription.
    digest = salted_hmac("fewest.reminders", "vapid", algorithm="sha256").digest()
    # Every number from 1 to 2**255 is below the curve's order, and so is a valid key.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())
