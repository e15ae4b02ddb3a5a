"""A run's socket.

Receiving never waits for the database: a command is timed and checked in memory as it arrives,
and its answer is queued. A second task commits what has gathered and only then sends the answers.
Refusals are worded on arrival or in that task, in the socket's language. The writer has none.

Most commands are moves within a puzzle. Those take the server's shortcut, and wake neither task.
"""

import asyncio
import logging
from typing import Any, TypeAlias

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from games.accounts.sockets import CallerSocket, identify
from games.engine.live import Command, LiveRun
from games.engine.state import Phase, RunState
from games.engine.transitions import RejectedError
from games.engine.values import Millis, replace
from games.errors import ConflictError, TooManyError
from games.infra import notifications
from games.infra.clock import steady_ms
from games.runs.actions.connecting import take_run
from games.runs.actions.storing import store_anchor
from games.runs.models import Run
from games.runs.presenting import run_heading, state_json
from games.runs.queries.runs import RUN_ID, load_sets, runs_by_id
from games.runs.sockets.frames import MalformedError, Ping, Sync, read_claim, read_frame
from games.runs.sockets.packing import PackedPuzzles
from games.runs.sockets.round_trip import RoundTrip
from games.runs.sockets.writer import writer
from games.runs.timing import RunClock
from games.runs.topics import progress_topic, run_topic
from games.web.sockets.base import SOCKETS_A_PLAYER, Close, has_room
from games.web.sockets.threads import in_thread

logger = logging.getLogger(__name__)

Answer: TypeAlias = RunState | dict[str, Any]

_MAX_WAITING_ANSWERS = 10_000
# A longer wait for the database is a stall. A shorter one is not worth another write.
_STALL_MS = 500


class RunSocket(CallerSocket):
    live: LiveRun

    def __init__(self) -> None:
        super().__init__()
        self._answers: list[Answer] = []
        self._committing: list[Answer] = []
        self._answering: asyncio.Task[None] | None = None
        self._next_turn: asyncio.Future[bool] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_ms: Millis | None = None
        self._round_trip = RoundTrip()
        self._maybe_stale = False
        self._shown: tuple[int, Phase] | None = None

    async def connect(self) -> None:
        run_id = self.scope["url_route"]["kwargs"]["run_id"]
        self._claim = read_claim(self.scope.get("query_string", b""))
        # Before taking the run, so that a takeover straight afterwards is heard.
        self.watch(run_topic(run_id), self._on_notification)
        try:
            run = await self._take_despite_stalls(run_id)
        except (InterfaceError, OperationalError):
            await self.turn_away(Close.STORAGE_AWAY)
        except TooManyError:
            await self.turn_away(Close.TOO_MANY)
        except ConflictError:
            await self.turn_away(Close.TAKEN_OVER)
        else:
            await (self.start(run) if run else self.close())

    async def start(self, run: Run) -> None:
        self.count_as(run.player_id)
        await self.accept()
        self._heading = run_heading(run)
        self._race_set_id = run.puzzle_set_id if run.race_id else None
        self.live = _compact_live_run(run)
        self._clock = RunClock(run, self.live)
        self.live.settle(self._clock.now())
        self._answer(self.live.state)
        self._answering = asyncio.create_task(self._answer_in_turns())

    async def _take_despite_stalls(self, run_id: str) -> Run | None:
        began = steady_ms()
        run = await in_thread(self._take, run_id)
        if run and run.phase == Phase.PLAYING and steady_ms() - began >= _STALL_MS:
            # The same stall may have held up a reveal, whose socket is about to give the time back.
            await asyncio.sleep(_STALL_MS / 1000)
            if stored := await in_thread(_stored_run, run_id):
                run.anchor = stored.anchor
        return run

    def _take(self, run_id: str) -> Run | None:
        caller = identify(self.scope) if RUN_ID.fullmatch(run_id) else None
        if caller is None:
            return None
        # Checked first, because taking the run closes the socket that had it.
        if not has_room(caller.player.pk, most=SOCKETS_A_PLAYER):
            raise TooManyError("Too many sockets.", retry_after=1)
        run = take_run(run_id, *caller, self._claim)
        # Checked again, because a sign-out just before this would have found no socket to close.
        return run if run and identify(self.scope) else None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = self._clock.now()
        self._settle(now)
        try:
            frame = read_frame(text_data, self.live.course.rules)
        except MalformedError as error:
            self._refuse(error.seq, "malformed", error.message)
        else:
            if isinstance(frame, Command):
                self._submit(frame, now)
            elif isinstance(frame, Sync):
                self.live.in_conflict = False
                self._answer(self.live.state)
            elif isinstance(frame, Ping):
                await self.send_json({"type": "pong", "id": frame.id})
            else:
                self._round_trip.pong(frame.id)
                if self._round_trip.wants_samples:
                    await self._ping()
        if len(self._answers) > _MAX_WAITING_ANSWERS:
            await self.close(Close.TOO_MANY)

    def receive_at_once(self, text: str) -> bool:
        if self.closed or len(self._answers) >= _MAX_WAITING_ANSWERS:
            return False
        now = self._clock.now()
        try:
            frame = read_frame(text, self.live.course.rules)
        except MalformedError:
            return False
        if not isinstance(frame, Command) or self._refusal(b""):
            return False
        self._settle(now)
        self._submit(frame, now)
        return True

    def _submit(self, command: Command, now: Millis) -> None:
        number = self.live.state.number
        try:
            self.live.submit(command, now, self._round_trip.credit_ms)
        except RejectedError as error:
            self._refuse(command.seq, error.code, error.message)
            return
        if self.live.state.number > number:
            self._clock.hold()
        self._answer(self.live.state)

    async def disconnect(self, code: int) -> None:
        if self._answering:
            self._begin_turn()
            await asyncio.wait([self._answering])  # What arrived is stored, even if unanswered.
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._answering = None

    def _settle(self, now: Millis) -> None:
        if self.live.settle(now):
            self._answer(self.live.state)

    def _refuse(self, seq: int | None, code: str, message: str) -> None:
        self._answer({"type": "error", "seq": seq, "code": code, "message": message})

    def _answer(self, answer: Answer) -> None:
        answers = self._answers
        if answers and isinstance(answer, RunState) and isinstance(answers[-1], RunState):
            answers.pop()  # The newer state acknowledges both.
        answers.append(answer)
        self._begin_turn()

    def _on_notification(self) -> None:
        self._maybe_stale = True
        self._begin_turn()

    def _on_alarm(self) -> None:
        self._alarm_ms = None
        self._settle(self._clock.now())
        self._begin_turn()

    def _begin_turn(self) -> None:
        """Hand the unsaved events to the writer, unless the previous ones are still with it."""
        turn, self._next_turn = self._next_turn, None
        if turn is None or turn.cancelled():
            return
        # The two lists take turns, so that a move leaves nothing for the garbage collector.
        self._committing, self._answers = self._answers, self._committing
        self._answers.clear()
        if write := self.live.take_write():
            writer.commit(self._clock.stamp(write), turn, self._acknowledge_at_once)
        else:
            turn.set_result(True)

    def _acknowledge_at_once(self, turn: "asyncio.Future[bool]") -> bool:
        """Answer a stored move within a puzzle without waking the task, which goes on waiting."""
        state = self._committing[0] if len(self._committing) == 1 else None
        if self._maybe_stale or not (isinstance(state, RunState) and self._is_as_shown(state)):
            return False
        if not self.send_at_once(self._frame_of(state)):
            return False
        self._set_alarm()
        self._next_turn = turn
        if self._answers:
            self._begin_turn()
        return True

    async def _answer_in_turns(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._answers or not self.closed:
                stored = self._next_turn = loop.create_future()
                if self._answers or self._maybe_stale:
                    self._begin_turn()
                if not await stored:
                    await self._catch_up(fenced=True)
                    continue
                # Before any sending, which a client can hold up while it reads the puzzle by HTTP.
                waited_ms = self._clock.release()
                await self._send_answers(self._committing)
                if waited_ms >= _STALL_MS:
                    live = self.live
                    await in_thread(store_anchor, live.id, live.saved_seq, self._clock.anchor())
                if self._maybe_stale:
                    await self._catch_up(fenced=False)
                self._set_alarm()
        except (InterfaceError, OperationalError) as error:
            logger.warning("Run %s could not be stored: %s", self.live.id, error)
            await self._give_up(Close.STORAGE_AWAY)
        except Exception:
            logger.exception("Run %s failed", self.live.id)
            await self._give_up(Close.SERVER_ERROR)

    async def _send_answers(self, answers: list[Answer]) -> None:
        for answer in answers:
            if not isinstance(answer, RunState):
                await self.send_json(answer)
                continue
            await self.send_json(self._frame_of(answer))
            if self._is_as_shown(answer):
                continue
            is_first, self._shown = self._shown is None, (answer.number, answer.phase)
            if self._race_set_id is not None:
                notifications.hub.publish(progress_topic(self._race_set_id))
            if is_first or answer.phase is Phase.READY:
                await self._ping()

    def _frame_of(self, state: RunState) -> dict[str, Any]:
        now = self._clock.now()
        run = state_json(self._heading, state, now)
        return {"type": "state", "run": run, "closes_in_ms": self._clock.closes_in_ms(now)}

    def _is_as_shown(self, state: RunState) -> bool:
        """Whether it is on the same puzzle, and in the same phase, as the last that was sent."""
        return self._shown == (state.number, state.phase)

    async def _catch_up(self, *, fenced: bool) -> None:
        """Learn from the database why a notification came, or why a write was fenced off."""
        self._maybe_stale = False
        run = await in_thread(_stored_run, self.live.id)
        if run is None or not run.holder:
            await self._give_up(Close.SIGNED_OUT)
        elif run.epoch != self.live.epoch:
            # An attempt that this client gave up in a stall can arrive late, and is no takeover.
            by_itself = run.client and run.client == self._claim.client
            await self._give_up(Close.STORAGE_AWAY if by_itself else Close.TAKEN_OVER)
        elif fenced or run.seq > self.live.saved_seq:
            self._adopt(run)

    def _adopt(self, run: Run) -> None:
        """Someone else recorded a timeout or the close, which voids any command taken since."""
        stored = _compact_live_run(run)
        voided = self.live.first_seq_missing_from(stored)
        stored.in_conflict = self.live.in_conflict or voided is not None
        self.live, self._clock = stored, RunClock(run, stored)
        self._answers = [stored.state]
        if voided is not None:
            self._refuse(voided, "conflict", _("The run moved on before this could be stored."))

    async def _give_up(self, code: Close) -> None:
        self._answers.clear()
        self._maybe_stale = False
        await self.close(code)

    def _set_alarm(self) -> None:
        wait_ms = None if self.closed else self._clock.due_in_ms()
        if wait_ms is None:
            return
        alarm_ms = steady_ms() + wait_ms
        # A timer that fires early is just set again, so it is moved only to an earlier time.
        if self._alarm_ms is not None and self._alarm_ms <= alarm_ms:
            return
        if self._alarm:
            self._alarm.cancel()
        self._alarm_ms = alarm_ms
        delay = max(wait_ms, 1) / 1000
        self._alarm = asyncio.get_running_loop().call_later(delay, self._on_alarm)

    async def _ping(self) -> None:
        if (ping_id := self._round_trip.ping()) is not None:
            await self.send_json({"type": "ping", "id": ping_id})


def _stored_run(run_id: str) -> Run | None:
    if run := runs_by_id.first([run_id]):
        load_sets([run])
    return run


def _compact_live_run(run: Run) -> LiveRun:
    live = run.live()
    if run.contest is None:  # All the sockets on a day or an event share one copy of its set.
        live.course = replace(live.course, puzzles=PackedPuzzles(live.course.puzzles))
    return live
