"""Resets against real mail servers: one that stalls at first, and one behind TLS."""

import socketserver
import ssl
import threading
from email import message_from_bytes, policy

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from stack.process import free_port
from stack.site import Web, Worker
from tests.stack.support import (
    PATIENCE_SECONDS,
    at_once,
    count,
    inside,
    self_signed,
    together,
)
from tests.support.api import Api
from tests.support.server import eventually

pytestmark = pytest.mark.migrated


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
    with together(*(each(settings) for each in programs)) as (web, *_):
        assert at_once(lambda email: ask_for_reset(web, email), addresses) == [302] * 6
        assert mail_server.is_stalling.wait(PATIENCE_SECONDS)
        assert Api(web.url).guest().start()["phase"] == "ready"
        assert mail_server.inbox == []

        mail_server.is_back.set()
        eventually(lambda: not count(settings, "games_job"), PATIENCE_SECONDS)

        assert sorted(mail["To"] for mail in mail_server.inbox) == addresses
        [link] = [word for word in mail_server.inbox[0].get_content().split() if "/reset/" in word]
        assert httpx.get(link).status_code == 302


class Inbox:
    def __init__(self):
        self.mails = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        is_private = server.transport.get_extra_info("ssl_object") is not None
        self.mails.append((envelope.rcpt_tos, session.authenticated, is_private))
        return "250 OK"


def knows_the_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"fewest", b"p@ss"), handled=False)


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_goes_over_tls_and_only_to_a_server_that_is_trusted(on_sqlite, tmp_path, scheme):
    (certificate, key), inbox = self_signed(tmp_path), Inbox()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    how = {"tls_context": tls} if scheme == "smtp" else {"ssl_context": tls}
    server = Controller(
        inbox,
        "127.0.0.1",
        free_port(),
        authenticator=knows_the_password,
        auth_require_tls=False,
        **how,
    )
    settings = on_sqlite | {"EMAIL_URL": f"{scheme}://fewest:p%40ss@127.0.0.1:{server.port}"}
    [address] = inside(settings, "accounts_with_addresses", 1)
    server.start()
    try:
        with Web(settings) as doubting:
            ask_for_reset(doubting, address)
            eventually(lambda: "CERTIFICATE_VERIFY_FAILED" in doubting.log, PATIENCE_SECONDS)
        assert inbox.mails == []
        with Web(settings | {"SSL_CERT_FILE": str(certificate)}):
            eventually(lambda: inbox.mails, PATIENCE_SECONDS)
    finally:
        server.stop()
    assert inbox.mails == [([address], True, True)]
