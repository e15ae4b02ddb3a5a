"""Resets against a real mail server, which stalls at first."""

import socketserver
import threading
from email import message_from_bytes, policy

import httpx
import pytest

from stack.site import Web, Worker
from tests.stack.support import PATIENCE_SECONDS, at_once, count, inside, together
from tests.support.api import Api
from tests.support.server import eventually


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        if not self.server.is_back.is_set():
            self.server.is_stalling.set()
            self.server.is_back.wait(PATIENCE_SECONDS)
            return  # It hangs up without a word, so that this try fails.
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(message_from_bytes(data, policy=policy.default))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


@pytest.fixture
def mail_server():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.inbox, server.is_stalling, server.is_back = [], threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.is_back.set()
        server.shutdown()


def ask_for_reset(web, email):
    with httpx.Client(base_url=web.url, timeout=PATIENCE_SECONDS) as browser:
        browser.get("/reset")
        form = {"email": email, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        return browser.post("/reset", data=form).status_code


@pytest.mark.parametrize(
    ("storage", "programs"),
    [("on_sqlite", [Web]), ("on_postgres", [Web]), ("on_postgres", [Web, Worker])],
    ids=["sqlite", "postgres with no worker", "postgres with a worker"],
)
def test_a_stalled_server_holds_up_no_request_and_gets_the_mail_once_it_is_back(
    request, mail_server, storage, programs
):
    url = f"smtp://127.0.0.1:{mail_server.server_address[1]}"
    settings = request.getfixturevalue(storage) | {"EMAIL_URL": url}
    addresses = inside(settings, "accounts_with_addresses", 6)
    with together(*(program(settings) for program in programs)) as (web, *_):
        assert at_once(lambda email: ask_for_reset(web, email), addresses) == [302] * 6
        assert mail_server.is_stalling.wait(PATIENCE_SECONDS)
        assert Api(web.url).guest().start()["phase"] == "ready"
        assert mail_server.inbox == []

        mail_server.is_back.set()
        eventually(lambda: not count(settings, "games_job"), PATIENCE_SECONDS)

        assert sorted(mail["To"] for mail in mail_server.inbox) == addresses
        [link] = [word for word in mail_server.inbox[0].get_content().split() if "/reset/" in word]
        assert httpx.get(link).status_code == 302
