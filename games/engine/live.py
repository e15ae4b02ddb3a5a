"""A run held in memory: it numbers commands, lets time pass, and hands over what is unsaved."""

from games.engine import transitions
from games.engine.events import Event, Kind, pack
from games.engine.state import Course, RunState
from games.engine.transitions import RejectedError
from games.engine.values import Millis, Value
from solvers.language import gettext as _
from solvers.puzzle import Move


class Command(Value):
    kind: Kind
    seq: int
    move: Move = ""


class Write(Value):
    """Events to append, provided that the stored run is still at `epoch` and `from_seq`."""

    run_id: str
    epoch: int
    from_seq: int
    log: str
    state: RunState
    due_ms: Millis | None
    anchor: str = ""
    """Where the writer's clock stood. Without one, the run goes on by the wall clock."""


class LiveRun:
    def __init__(self, run_id: str, epoch: int, course: Course, events: list[Event]) -> None:
        self.id = run_id
        self.epoch = epoch
        self.course = course
        self.events = events
        self.state = transitions.fold(course, events)
        self._due = transitions.due_event(course, self.state)
        self.in_conflict = False
        self._saved = self.state

    @property
    def saved_seq(self) -> int:
        return self._saved.seq

    @property
    def due_ms(self) -> Millis | None:
        return self._due.at if self._due else None

    def settle(self, now: Millis) -> bool:
        """Record the timeout and the close that have fallen due. True if there were any."""
        seq = self.state.seq
        while self._due and self._due.at <= now:
            self._record(self._due)
        return self.state.seq > seq

    def submit(self, command: Command, now: Millis, credit_ms: int = 0) -> None:
        """Take a command that arrived at `now`, after `settle(now)`. Raises RejectedError."""
        if self.in_conflict:
            # Translators: "sync" is a word of the protocol, and stays English.
            raise RejectedError("conflict", _("An earlier command conflicted. Send sync first."))
        if command.seq <= self.state.seq:
            taken = self.events[command.seq - 1]
            if (taken.kind, taken.move) == (command.kind, command.move):
                return
            self.in_conflict = True
            # Translators: %(kind)s is a word of the protocol, such as "move", and stays English.
            message = _("Number %(number)s was taken by a %(kind)s.")
            raise RejectedError("conflict", message % {"number": command.seq, "kind": taken.kind})
        if command.seq > self.state.seq + 1:
            message = _("The next number is %(number)s.") % {"number": self.state.seq + 1}
            raise RejectedError("out_of_order", message)
        # A log never runs backwards, though a machine's clock may.
        at = max(now, self.state.at) if self.events else now
        credit_ms = credit_ms if command.kind is Kind.NEXT else 0
        self._record(Event(command.kind, at, command.move, credit_ms))

    def take_write(self) -> Write | None:
        """The events since the last call. If they cannot be stored, drop this object."""
        saved, self._saved = self._saved, self.state
        if saved is self.state:
            return None
        log = pack(self.events[saved.seq :], since=saved.at)
        return Write(self.id, self.epoch, saved.seq, log, self.state, self.due_ms)

    def first_seq_missing_from(self, other: "LiveRun") -> int | None:
        for index, event in enumerate(self.events):
            if other.events[index : index + 1] != [event]:
                return index + 1
        return None

    def _record(self, event: Event) -> None:
        self.state = transitions.apply(self.course, self.state, event)
        self._due = transitions.due_event(self.course, self.state)
        self.events.append(event)
