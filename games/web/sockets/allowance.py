import time

MESSAGE_BURST = 1200
MESSAGES_A_SECOND = 100


class Allowance:
    """A token bucket of messages."""

    def __init__(self) -> None:
        self._left = float(MESSAGE_BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._left = min(MESSAGE_BURST, self._left + earned) - 1
        self._counted_at = now
        return self._left >= 0
