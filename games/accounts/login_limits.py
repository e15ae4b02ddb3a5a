"""Limits that make guessing a password slow, and that a stranger cannot use to lock anyone out.

Tries are counted before the password is checked, so that parallel guesses count too, and are
forgiven when it is right.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from games.accounts.limits import SIGN_INS
from games.web.limits import Limit, address_of

FROM_ONE_ADDRESS = Limit(
    "wrong passwords for this name",
    most=10,
    seconds=300,
    refusal=gettext_noop("Too many wrong passwords for this name."),
)
FROM_NEW_ADDRESSES = Limit(
    "wrong passwords for this account",
    most=50,
    seconds=300,
    refusal=gettext_noop("Too many wrong passwords for this account."),
)
_KNOWN_FOR_SECONDS = 90 * 24 * 60 * 60


@contextmanager
def counted_login_attempt(request: HttpRequest, account: str) -> Iterator[None]:
    """Wraps the check of a password, which raises if it is wrong."""
    account_here = digest(f"{account} {address_of(request)}")
    SIGN_INS.spend(request)
    FROM_ONE_ADDRESS.spend_for(account_here)
    # An address where the owner has signed in is exempt, so strangers cannot lock them out.
    is_new_address = not cache.get(f"known:{account_here}")
    if is_new_address:
        FROM_NEW_ADDRESSES.spend_for(digest(account))
    yield
    FROM_ONE_ADDRESS.forget(account_here)
    if is_new_address:
        FROM_NEW_ADDRESSES.forget(digest(account))
    cache.set(f"known:{account_here}", True, _KNOWN_FOR_SECONDS)


def digest(text: str) -> str:
    """A cache key that holds neither a name nor an address."""
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:32]
