"""A browser's view of a site that it knows by some name, reached over loopback all the same."""

import json
import socket

import httpx
from websockets.sync.client import connect

from tests.stack.support import PATIENCE_SECONDS
from tests.support.api import PASSWORD
from tests.support.play import solution


class Visitor(httpx.Client):
    def __init__(self, origin, port, tls=None, source="127.0.0.1"):
        scheme, _, host = origin.partition("://")
        super().__init__(
            base_url=f"{scheme}://127.0.0.1:{port}",
            headers={"Host": host, "Origin": origin},
            transport=httpx.HTTPTransport(verify=tls or False, local_address=source),
            timeout=PATIENCE_SECONDS,
        )
        self._origin, self._port, self._tls = origin, port, tls

    def submit(self, page, action=None, **fields):
        assert self.get(page).status_code == 200
        token = self.cookies["csrftoken"]
        return self.post(action or page, data={"csrfmiddlewaretoken": token, **fields})

    def sign_up(self, name):
        assert self.submit("/sign-up", name=name, password=PASSWORD).status_code == 302
        assert self.get("/api/v1/me").json()["name"] == name

    def start_daily(self):
        """The run's id."""
        started = self.submit("/", "/games/tower/start", mode="daily")
        assert started.status_code in (302, 303), started.text
        return started.headers["Location"].split("/")[2]

    def socket(self, run_id, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return connect(
            f"{self._origin.replace('http', 'ws', 1)}/ws/v1/runs/{run_id}",
            sock=socket.create_connection(("127.0.0.1", self._port)),
            ssl=self._tls,
            origin=origin or self._origin,
            additional_headers={"Cookie": cookies},
            open_timeout=PATIENCE_SECONDS,
        )

    def play_daily(self):
        """Solve one puzzle and resign. Returns the finished run."""
        with self.socket(self.start_daily()) as link:
            puzzle = _command(link, 1, type="next")["puzzle"]
            moves = solution("tower", puzzle)
            for seq, move in enumerate(moves, 2):
                _command(link, seq, type="move", move=move)
            return _command(link, len(moves) + 2, type="resign")


def _command(link, seq, **frame):
    link.send(json.dumps({"seq": seq, **frame}))
    while (run := json.loads(link.recv(PATIENCE_SECONDS)).get("run", {})).get("seq") != seq:
        pass
    return run
