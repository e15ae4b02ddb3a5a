"""Limits on what one address may do, set well above a school class that shares one."""

import ipaddress
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from games.errors import TooManyError


def address_of(request: HttpRequest) -> str:
    """The caller's address, as a trusted proxy gave it."""
    return network_of(str(request.META.get("REMOTE_ADDR")))


def network_of(text: str) -> str:
    """The address for counting limits. One IPv6 household has a whole /64, so that is one."""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Limit(NamedTuple):
    what: str
    most: int
    seconds: int

    def spend(self, request: HttpRequest) -> None:
        """Count one use by the request's address. Raises TooManyError past the limit."""
        self._spend(address_of(request), f"{self.what} from your address")

    def spend_for(self, subject: str) -> None:
        """Count one use by something other than an address, named by a short ASCII word."""
        self._spend(subject, self.what)

    def forget(self, subject: str) -> None:
        cache.delete(self._key(subject))

    def _spend(self, subject: str, what: str) -> None:
        if not settings.FEWEST_RATE_LIMITS:
            return
        key = self._key(subject)
        try:
            used = 1 if cache.add(key, 1, self.seconds * 2) else cache.incr(key)
        except ValueError:
            return  # The count was lost between the two steps.
        if used > self.most:
            wait = self.seconds - int(time.time()) % self.seconds
            raise TooManyError(f"Too many {what}. Try again in {wait} s.", wait)

    def _key(self, subject: str) -> str:
        return f"limit:{self.what.replace(' ', '-')}:{subject}:{int(time.time()) // self.seconds}"
