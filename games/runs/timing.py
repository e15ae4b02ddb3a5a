"""A run's own clock, which gives the times in its log.

During a puzzle it follows the steady clock, so a step of the wall clock changes nothing. Between
puzzles, where time is free, it rejoins the wall clock as far as it can without running backwards.
The close is a moment of the calendar, so it comes when either clock reaches it.

Each write stores an anchor: the steady clock's name, and how far the run's clock is ahead of that
clock and of the wall's. The next socket, and whoever settles the run, carry on from there.
"""

from games.engine.live import LiveRun, Write
from games.engine.transitions import closing_time
from games.engine.values import Millis, replace
from games.infra.clock import STEADY_CLOCK, now_ms, steady_ms
from games.runs.models import Run


class RunClock:
    def __init__(self, run: Run, live: LiveRun) -> None:
        self._live = live
        self._held_seq = 0
        self._held_since: Millis | None = None
        self._offset = _steady_offset(run.anchor)
        # Only a race has a countdown. Any other run has begun, whatever the wall clock says now.
        if live.events or not run.race_id:
            self._offset = max(self._offset, live.state.at - steady_ms())

    def now(self) -> Millis:
        return self._at(now_ms())

    def _at(self, wall: Millis) -> Millis:
        state = self._live.state
        own = (steady_ms() if self._held_since is None else self._held_since) + self._offset
        if state.attempt is None:
            return max(wall, min(own, state.at))
        return max(wall, own) if wall >= self._closing_time() else own

    def hold(self) -> None:
        """Stand still at the reveal that has just been recorded, because nobody can see it yet."""
        self._held_seq, self._held_since = self._live.state.seq, steady_ms()
        self._offset = self._live.state.at - self._held_since

    def release(self) -> Millis:
        """Call after each commit. Goes on if the reveal was in it, and says how long it waited."""
        if self._held_since is None or self._live.saved_seq < self._held_seq:
            return 0
        waited, self._held_since = steady_ms() - self._held_since, None
        self._offset -= waited
        return waited

    def anchor(self) -> str:
        return f"{STEADY_CLOCK} {self._offset} {steady_ms() + self._offset - now_ms()}"

    def stamp(self, write: Write) -> Write:
        """The write that was just taken, with what others need to tell the run's time."""
        return replace(write, due_ms=self.due_on_the_wall(), anchor=self.anchor())

    def due_on_the_wall(self) -> Millis | None:
        """When the wall clock will reach the run's next timeout or its close."""
        due, closes = self._live.due_ms, self._closing_time()
        if due is None or due == closes:
            return due
        # In whole seconds, so that most moves leave the indexed column as it is.
        wall = now_ms()
        behind = int((wall - self._at(wall)) / 1000) * 1000
        return min(due + behind, closes)

    def due_in_ms(self) -> Millis | None:
        due, wall = self._live.due_ms, now_ms()
        return None if due is None else min(due - self._at(wall), self._closing_time() - wall)

    def closes_in_ms(self, now: Millis) -> Millis | None:
        """From `now` on this clock. None for a run that closes only when it has been idle."""
        closes_at = self._live.course.closes_at
        return None if closes_at is None else max(0, closes_at - max(now, now_ms()))

    def _closing_time(self) -> Millis:
        return closing_time(self._live.course, self._live.state)


def _steady_offset(anchor: str) -> Millis:
    name, from_steady, from_wall = anchor.split() or ("", "0", "0")
    if name == STEADY_CLOCK:
        return int(from_steady)
    # Another machine, or another boot, has only the wall clock in common with this one.
    return now_ms() + int(from_wall) - steady_ms()
