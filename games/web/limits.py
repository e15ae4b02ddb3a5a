"""Limits on what one address may do, set well above a school class that shares one."""

import ipaddress
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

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
    """It names the count in the cache, so it is never translated."""
    most: int
    seconds: int
    refusal: str = ""
    """A sentence marked with `gettext_noop`. Without one, the refusal is made from `what`."""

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
            cause = _(self.refusal) if self.refusal else f"Too many {what}."
            advice = _("Try again in %(seconds)s s.") % {"seconds": wait}
            raise TooManyError(f"{cause} {advice}", wait)

    def _key(self, subject: str) -> str:
        return f"limit:{self.what.replace(' ', '-')}:{subject}:{int(time.time()) // self.seconds}"
