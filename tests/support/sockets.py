"""Playing over a real socket."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.play import solution

PATIENCE_SECONDS = 30


class RunClient:
    def __init__(self, api, run_id, headers=None, answer_pings=True, query=""):
        url = f"{api.url.replace('http', 'ws', 1)}/ws/v1/runs/{run_id}{query}"
        if headers is None:
            headers = {"Authorization": f"Bearer {api.token}"}
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(
            connect(url, additional_headers=headers, open_timeout=PATIENCE_SECONDS, max_queue=None)
        )
        self.answer_pings = answer_pings
        self.run = None
        try:
            self.state()
        except ConnectionClosed:
            self.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._stack.close()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def frame(self):
        """The next frame, pings included."""
        frame = json.loads(self.socket.recv(PATIENCE_SECONDS))
        if frame["type"] == "state":
            self.run = frame["run"]
        return frame

    def answer(self):
        """The next state or error."""
        while (frame := self.frame())["type"] == "ping":
            if self.answer_pings:
                self.send("pong", id=frame["id"])
        return frame

    def state(self, seq=0):
        """The next state that has reached `seq`. An error on the way fails the test."""
        while True:
            frame = self.answer()
            assert frame["type"] == "state", frame
            if self.run["seq"] >= seq:
                return self.run

    def error(self):
        """The seq and code of the next error."""
        while (frame := self.answer())["type"] != "error":
            pass
        assert frame["message"]
        return frame["seq"], frame["code"]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            while True:
                self.frame()
        return closed.value.rcvd.code

    def command(self, type, **fields):
        seq = self.run["seq"] + 1
        self.send(type, seq=seq, **fields)
        return self.state(seq)

    def moves(self, moves):
        """Send the moves without waiting, then wait for the last to be acknowledged."""
        first = self.run["seq"] + 1
        for seq, move in enumerate(moves, first):
            self.send("move", seq=seq, move=move)
        return self.state(first + len(moves) - 1)

    def best_line(self):
        return solution(self.run["game"], self.run["puzzle"])

    def solve_next(self):
        self.command("next")
        return self.moves(self.best_line())
