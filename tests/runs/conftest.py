import time

import pytest

from games.infra import clock as server_clocks


class Clock:
    """`shift` and `move_to` let time pass on both clocks. `step` moves only the wall clock."""

    def __init__(self, traveller):
        self.shift, self.move_to = traveller.shift, traveller.move_to
        # Whole milliseconds apart, so that both clocks round an instant the same way.
        self._wall_ahead_ns = round(time.time_ns() - time.monotonic_ns(), -6)

    def step(self, seconds):
        self._wall_ahead_ns += seconds * 10**9
        self.shift(seconds)

    def monotonic_ns(self):
        return time.time_ns() - self._wall_ahead_ns


@pytest.fixture
def clock(clock, monkeypatch):
    both = Clock(clock)
    monkeypatch.setattr(server_clocks, "monotonic_ns", both.monotonic_ns)
    return both
