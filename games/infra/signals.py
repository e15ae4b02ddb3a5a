from typing import Any

from django.dispatch import Signal

tidying = Signal()
"""Sent hourly. A receiver removes what nobody will miss, and returns how many things that was."""


def ask(signal: Signal, sender: object = None, **arguments: Any) -> list[Any]:
    """Send the signal, and give what its receivers returned."""
    return [answer for _, answer in signal.send(sender, **arguments)]
