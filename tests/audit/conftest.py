import io
import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from django.core.management import CommandError, call_command

from games.accounts.actions.players import create_guest
from tests.support.play import account, play_daily

DATE = "2026-12-25"


def audit(url, game="tower", date=DATE, *flags):
    """Whether the audit passed, and all that it printed. Any other exception fails the test."""
    out = io.StringIO()
    try:
        call_command("audit", url, game, date, *flags, stdout=out, no_color=True, verbosity=0)
    except CommandError as error:
        return False, f"{out.getvalue()}{error}"
    return True, out.getvalue()


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """With no leaderboard kept, there is no old one to wait out."""
    monkeypatch.setattr("games.leaderboards.top_pages.KEPT_SECONDS", 0)
    monkeypatch.setattr("games.audit.results.LEADERBOARD_AGE_SECONDS", 0)


@pytest.fixture
def runs(site, clock):
    """A closed day of Tower: a winner, two who tie, and a guest who is not ranked."""
    played = {
        "Ada": play_daily(account("Ada"), solve=4, skip=3),
        "Bo": play_daily(account("Bo"), solve=2),
        "Cy": play_daily(account("Cy"), solve=2),
    }
    play_daily(create_guest(), solve=5)
    clock.shift(timedelta(days=1))
    return played


class StandIn(BaseHTTPRequestHandler):
    """Passes on the real site's answers, but for one route's, which it alters."""

    def do_GET(self):
        answer = self.server.site.get(self.path).json()
        if self.path.partition("?")[0].endswith(self.server.route):
            answer = self.server.alter(answer) or answer
        status, headers, body = (200, {}, answer) if isinstance(answer, dict) else answer
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in(site):
    """Gives the URL of a dishonest site.

    `alter` edits the route's JSON in place, or returns (status, headers, body) to send instead.
    """
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server,
        httpx.Client(base_url=site.url, timeout=60) as server.site,
    ):
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def altering(route, alter):
            server.route, server.alter = route, alter
            return f"http://127.0.0.1:{server.server_port}"

        yield altering
        server.shutdown()
