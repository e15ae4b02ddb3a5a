"""The server's clocks, in whole milliseconds, the unit of a run's log.

The wall clock counts from 1970, and steps back or forward when it is corrected. The steady clock
never steps, and counts from no particular moment.
"""

import secrets
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import monotonic_ns

from games.engine.values import Millis

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")

STEADY_CLOCK = (
    _BOOT_ID.read_text(encoding="ascii")[:8] if _BOOT_ID.exists() else secrets.token_hex(4)
)
"""Processes with the same name read the same steady clock: on Linux, those of one boot."""


def now_ms() -> Millis:
    return time.time_ns() // 1_000_000


def steady_ms() -> Millis:
    return monotonic_ns() // 1_000_000


def to_ms(instant: datetime) -> Millis:
    return (instant - _EPOCH) // _MILLISECOND


def from_ms(instant: Millis) -> datetime:
    return _EPOCH + instant * _MILLISECOND
