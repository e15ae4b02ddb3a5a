"""Players who keep moving through any outage, and remember what the server promised them."""

import random
import threading
from contextlib import suppress
from itertools import cycle

from websockets.exceptions import WebSocketException

from games.engine.events import Kind, unpack
from games.engine.rules import rules_for
from tests.stack.support import PATIENCE_SECONDS, at_once, rows
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient

_PAUSE_SECONDS = 0.4


def _wander(description, seed):
    """As many legal moves as a Die puzzle takes, none of which solves it."""
    puzzle, chance = rules_for("die").solver.parse(description), random.Random(seed)
    position = puzzle.start
    for _ in range(1000):
        steps = [step for step in puzzle.successors(position) if not puzzle.is_solved(step[1])]
        move, position = chance.choice(steps)
        yield move


class Mover:
    """Like the page, it reconnects and sends again whatever was not acknowledged."""

    def __init__(self, urls, number):
        self._urls = cycle(urls[number % len(urls) :] + urls[: number % len(urls)])
        api = Api(urls[0]).guest()
        self._token, self.run_id = api.token, api.start("die")["id"]
        with RunClient(api, self.run_id) as socket:
            self.plan = list(_wander(socket.command("next")["puzzle"], number))
        self.acknowledged = self.sent = self.connections = 0
        self.faults = []

    def keep_moving(self, stop):
        while not stop.is_set() or self.acknowledged < self.sent:
            try:
                with suppress(OSError, WebSocketException):
                    self._move_while_connected(stop)
            except Exception as fault:
                self.faults.append(fault)
                return
            stop.wait(_PAUSE_SECONDS)

    def _move_while_connected(self, stop):
        with RunClient(Api(next(self._urls), self._token), self.run_id) as socket:
            self.connections += 1
            assert len(socket.run["moves"]) >= self.acknowledged, "Acknowledged moves were lost."
            while True:
                self.sent = max(self.sent, min(self.acknowledged + 2, len(self.plan)))
                for index in range(self.acknowledged, self.sent):
                    socket.send("move", seq=index + 2, move=self.plan[index])
                assert socket.state(self.sent + 1)["moves"] == self.plan[: self.sent]
                self.acknowledged = self.sent
                if stop.wait(_PAUSE_SECONDS * random.uniform(0.5, 1.5)):
                    return


class Crowd:
    def __init__(self, settings, *webs, size=50):
        self._settings = settings
        self._stop = threading.Event()
        self.movers = at_once(lambda n: Mover([web.url for web in webs], n), range(size))
        self._threads = [
            threading.Thread(target=mover.keep_moving, args=[self._stop], daemon=True)
            for mover in self.movers
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        self.moves_on()
        return self

    def __exit__(self, failure, *_):
        self._stop.set()
        if failure:
            for mover in self.movers:
                mover.sent = 0  # So that it gives up.
            return
        for thread in self._threads:
            thread.join(PATIENCE_SECONDS)
        stored = self._stored_moves()
        for mover in self.movers:
            assert mover.faults == []
            assert stored[mover.run_id] == mover.plan[: mover.sent]

    def acknowledged(self):
        return [mover.acknowledged for mover in self.movers]

    def connections(self):
        return sum(mover.connections for mover in self.movers)

    def moves_on(self):
        """Wait until every player has had new moves acknowledged."""
        before = self.acknowledged()

        def all_moved():
            assert [fault for mover in self.movers for fault in mover.faults] == []
            return all(
                now >= then + 4 for now, then in zip(self.acknowledged(), before, strict=True)
            )

        eventually(all_moved, PATIENCE_SECONDS)

    def check_storage(self):
        """Every acknowledged move is stored, once and in order, and none that was never sent."""
        acknowledged = self.acknowledged()
        stored = self._stored_moves()
        for mover, promised in zip(self.movers, acknowledged, strict=True):
            moves = stored[mover.run_id]
            assert promised <= len(moves) <= mover.sent
            assert moves == mover.plan[: len(moves)]

    def _stored_moves(self):
        return {
            run_id: [event.move for event in unpack(log, 0) if event.kind is Kind.MOVE]
            for run_id, log in rows(self._settings, "SELECT id, log FROM games_run")
        }
