"""Measuring a socket's round trip, which is given back to the player on each puzzle."""

import time

from games.engine.transitions import MAX_CREDIT_MS

# The first pong often waits for the page to finish loading, so one sample is not enough.
_OPENING_PINGS = 3


class RoundTrip:
    """The smallest round trip seen, which is given back on each puzzle."""

    def __init__(self) -> None:
        self.credit_ms = 0
        self._smallest_ms: int | None = None
        self._ping_id = 0
        self._sent_at: float | None = None

    @property
    def wants_samples(self) -> bool:
        return self._ping_id < _OPENING_PINGS

    def ping(self) -> int | None:
        """The id of a ping to send at once, or None while the last one is unanswered."""
        if self._sent_at is not None:
            return None
        self._ping_id += 1
        self._sent_at = time.monotonic()
        return self._ping_id

    def pong(self, ping_id: int) -> None:
        if self._sent_at is None or ping_id != self._ping_id:
            return
        sample_ms = int((time.monotonic() - self._sent_at) * 1000)
        self._sent_at = None
        if self._smallest_ms is None or sample_ms < self._smallest_ms:
            self._smallest_ms = sample_ms
            self.credit_ms = min(sample_ms, MAX_CREDIT_MS)
