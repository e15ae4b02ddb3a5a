"""The browsers' push services. A browser names the address, and the site posts to no other host."""

import re
from typing import NamedTuple

from yarl import URL

MAX_ENDPOINT_LENGTH = 2000

# Without spaces, backslashes, `@` or `#`, over which parsers disagree about where a host ends.
_PLAIN_ADDRESS = re.compile(r"[A-Za-z0-9._~:/?!$&'()*+,;=%-]+")
_SUBDOMAIN = r"([a-z0-9-]{1,63}\.)+"


class Service(NamedTuple):
    hosts: tuple[str, ...]
    """`*.` stands for any subdomain, and not for the domain itself."""
    scheme: str = "https"
    port: int = 443
    takes_topic: bool = True

    def serves(self, url: URL) -> bool:
        patterns = (re.escape(host).replace(r"\*\.", _SUBDOMAIN) for host in self.hosts)
        is_known = any(re.fullmatch(pattern, url.raw_host or "") for pattern in patterns)
        return is_known and (url.scheme, url.port) == (self.scheme, self.port)


SERVICES = {
    # Chromium and Chrome's early channels are given the second host.
    "google": Service(("fcm.googleapis.com", "jmt17.google.com")),
    "mozilla": Service(("updates.push.services.mozilla.com",)),
    # Apple has been known to refuse a whole message for its Topic header.
    "apple": Service(("*.push.apple.com",), takes_topic=False),
    "windows": Service(("*.notify.windows.com",)),
}


class Address(NamedTuple):
    service: str
    url: URL
    """The HTTP client is given this very object, so it cannot read another host in the text."""


def known_address(endpoint: str) -> Address | None:
    if len(endpoint) > MAX_ENDPOINT_LENGTH or not _PLAIN_ADDRESS.fullmatch(endpoint):
        return None
    try:
        url = URL(endpoint, encoded=True)  # Its escapes are part of the service's token.
        names = [name for name, service in SERVICES.items() if service.serves(url)]
    except ValueError:
        return None
    return Address(names[0], url) if names else None
