"""What the site's own server offers a socket beyond ASGI. Under any other, sockets do without."""

from collections.abc import Callable
from typing import Protocol

SHORTCUT = "fewest.shortcut"
"""Its key among the scope's extensions."""


class Shortcut(Protocol):
    listener: Callable[[str], bool] | None
    """Called with a text as it arrives. If it returns False, the text comes the usual way."""

    def send_at_once(self, text: bytes) -> bool:
        """False if the text must wait, and so go the usual way."""
