"""The server's clock as whole milliseconds since 1970, the unit of a run's log."""

import time
from datetime import UTC, datetime, timedelta

from games.engine.values import Millis

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> Millis:
    return time.time_ns() // 1_000_000


def to_ms(instant: datetime) -> Millis:
    return (instant - _EPOCH) // _MILLISECOND


def from_ms(instant: Millis) -> datetime:
    return _EPOCH + instant * _MILLISECOND
