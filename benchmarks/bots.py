"""Simulated players, who follow a plan of commands and time each acknowledgement."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any, TypeAlias, TypeVar

from benchmarks.wire import Http, WebSocket
from games.accounts.models import Player, Token
from games.accounts.names import name_key
from games.dailies.actions.days import today
from games.engine.rules import rules_for
from solvers.puzzle import Puzzle
from solvers.search import best_line

Plan: TypeAlias = Sequence[dict[str, Any]]
T = TypeVar("T")


class Bot:
    def __init__(self, seq: int = 0) -> None:
        """`seq` is that of a run that is under way already."""
        self.seq_before = seq
        self.socket = WebSocket()
        self.socket.on_frame = self._hear
        self.run_id = ""
        self.acknowledged = 0
        self.sent_at: list[float] = []
        """When each command left, by the wall clock that the server stamps with."""
        self.waits: list[float] = []
        self._queued: deque[dict[str, Any]] = deque()
        self._idle = asyncio.Event()
        self._idle.set()
        self._run: dict[str, Any] = {}
        self._refusal: dict[str, Any] = {}

    async def join(self, port: int, token: str, game: str, mode: str = "daily") -> None:
        async with Http(port, token) as http:
            await self.join_over(http, game, mode)

    async def join_over(self, http: Http, game: str, mode: str = "daily") -> None:
        run = await http.call("POST", "/api/v1/runs", {"game": game, "mode": mode})
        self.run_id = run["id"]
        await self.socket.open(http.port, f"/ws/v1/runs/{self.run_id}", http.token)

    def send(self, command: dict[str, Any]) -> None:
        self._idle.clear()
        self.sent_at.append(time.time())
        self.socket.send({**command, "seq": self.seq_before + len(self.sent_at)})

    async def answered(self) -> None:
        await self._idle.wait()
        if self._refusal:
            raise RuntimeError(f"The server refused a command: {self._refusal}")

    async def play(self, plan: Plan) -> None:
        """In closed loop: each command leaves when the one before has been acknowledged."""
        self._queued.extend(plan[1:])
        self.send(plan[0])
        await self.answered()

    def there_and_back(self) -> Iterator[str]:
        """Moves without end on the puzzle that has just been revealed."""
        solver = rules_for(self._run["game"]).solver
        return cycle(_there_and_back(solver.parse(self._run["puzzle"])))

    def _hear(self, frame: dict[str, Any]) -> None:
        if frame.get("type") == "ping":
            self.socket.send({"type": "pong", "id": frame["id"]})
            return
        if frame.get("type") == "error":
            self._refusal = frame
            self._idle.set()
            return
        # The baselines answer with a bare seq.
        self._run = frame.get("run", frame)
        seq, now = min(self._run["seq"] - self.seq_before, len(self.sent_at)), time.time()
        self.waits += [now - sent for sent in self.sent_at[self.acknowledged : seq]]
        self.acknowledged = seq
        if seq < len(self.sent_at):
            return
        if self._queued:
            self.send(self._queued.popleft())
        else:
            self._idle.set()


def daily_plan(game: str, detours: int = 0) -> Plan:
    """The commands that solve today's set, with some moves there and back on each puzzle."""
    plan: list[dict[str, Any]] = []
    for description in today(game).puzzle_set.puzzles:
        puzzle = rules_for(game).solver.parse(description)
        moves = [*_there_and_back(puzzle) * detours, *best_line(puzzle)]
        plan += [{"type": "next"}, *({"type": "move", "move": move} for move in moves)]
    return plan


def _there_and_back(puzzle: Puzzle) -> tuple[str, str]:
    return next(
        (there, back)
        for there, position in puzzle.successors(puzzle.start)
        for back, returned in puzzle.successors(position)
        if returned == puzzle.start
    )


def new_accounts(count: int) -> list[str]:
    """Their tokens. Signing up would spend the run's time on hashing passwords."""
    names = [f"bot-{secrets.token_hex(6)}" for _ in range(count)]
    players = Player.objects.bulk_create(Player(name=n, name_key=name_key(n)) for n in names)
    tokens = [secrets.token_hex(16) for _ in players]
    Token.objects.bulk_create(
        Token(player=player, digest=Token.digest_of(token))
        for player, token in zip(players, tokens, strict=True)
    )
    return tokens


async def a_few_at_a_time(jobs: Iterable[Awaitable[T]]) -> list[T]:
    room = asyncio.Semaphore(8)

    async def in_turn(job: Awaitable[T]) -> T:
        async with room:
            return await job

    return await asyncio.gather(*map(in_turn, jobs))


async def joined(port: int, tokens: Sequence[str], game: str) -> list[Bot]:
    """A bot for each token, connected to that player's daily run."""
    bots = [Bot() for _ in tokens]
    await a_few_at_a_time(
        bot.join(port, token, game) for bot, token in zip(bots, tokens, strict=True)
    )
    return bots


class Finisher:
    """One of a grown site's `finishers`, whose run is one command short of its end."""

    def __init__(self, person: dict[str, Any], game: str) -> None:
        self.person, self.run = person, person["runs"][game]
        self._socket = WebSocket()
        self._socket.on_frame = self._hear
        self._ended = asyncio.Event()

    async def connect(self, port: int) -> None:
        await self._socket.open(port, f"/ws/v1/runs/{self.run['id']}", self.person["token"])

    async def finish(self) -> float:
        """Gives the seconds until the end was acknowledged."""
        began = time.perf_counter()
        self._socket.send({**self.run["commands"][0], "seq": self.run["seq"] + 1})
        await self._ended.wait()
        return time.perf_counter() - began

    def close(self) -> None:
        self._socket.close()

    def _hear(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "error":
            raise RuntimeError(f"The server refused a command: {frame}")
        if frame["type"] == "state" and frame["run"]["phase"] == "finished":
            self._ended.set()


async def seconds_to_start(port: int, tokens: Sequence[str], game: str, mode: str) -> float:
    """How long until every one of these players has a run, when they all ask at once."""

    async def start(token: str) -> None:
        async with Http(port, token) as http:
            await http.call("POST", "/api/v1/runs", {"game": game, "mode": mode})

    began = time.perf_counter()
    await asyncio.gather(*map(start, tokens))
    return time.perf_counter() - began
