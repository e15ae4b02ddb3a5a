"""Behind nginx with TLS, set up as the docs say."""

import re
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from games.accounts.limits import NEW_PLAYERS
from stack.process import Process, free_port
from stack.site import CHECKOUT
from tests.stack.clocked import ClockedWeb
from tests.stack.support import fewest, program
from tests.stack.visitor import Visitor

HOST = "puzzles.example.org"
ORIGIN = f"https://{HOST}"


class Nginx(Process):
    def __init__(self, web):
        self.web, self.port = web, free_port()

    def prepare(self):
        flags = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
            f" -addext subjectAltName=DNS:{HOST},IP:127.0.0.1 -keyout key.pem -out cert.pem"
        )
        subprocess.run([program("openssl"), *flags.split()], cwd=self.folder, check=True)
        docs = (CHECKOUT / "docs" / "hosting.md").read_text()
        server = (
            re.search(r"```nginx\n(.*?)```", docs, re.DOTALL)[1]
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("/etc/ssl/fewest/", "")
            .replace("http://127.0.0.1:8000", self.web.url)
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr; events {}"
            f"http {{ access_log off; {scratch} {server} }}"
        )

    def command(self):
        return [program("nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def visitor(self, source="127.0.0.2"):
        tls = ssl.create_default_context(cafile=self.folder / "cert.pem")
        return Visitor(ORIGIN, self.port, tls, source)


@pytest.fixture(scope="module")
def proxy():
    # On the hour, so that the limits' window does not turn over in the middle of a test.
    noon = "2036-06-01T12:00:00Z"
    with ClockedWeb(noon, {"FEWEST_PUBLIC_URL": ORIGIN}) as web, Nginx(web) as nginx:
        yield nginx


def test_forms_and_sockets_work_and_refuse_other_origins(proxy):
    with proxy.visitor() as player:
        player.sign_up("Alice")
        assert all(cookie.secure for cookie in player.cookies.jar)
        assert "max-age" in player.get("/").headers["Strict-Transport-Security"]
        assert player.play_daily()["score"] == 2
        run_id = player.start_daily()
        with pytest.raises(InvalidStatus, match="403"), player.socket(run_id, "https://a.example"):
            pass
        player.headers["Origin"] = "https://a.example"
        assert player.submit("/", "/games/die/start", mode="daily").status_code == 403


def test_limits_count_the_players_address_and_not_the_proxys(proxy):
    def new_guest(visitor, **headers):
        return visitor.post("/api/v1/guests", headers=headers)

    with proxy.visitor("127.0.0.3") as greedy, proxy.visitor("127.0.0.4") as neighbour:
        assert {new_guest(greedy).status_code for _ in range(NEW_PLAYERS.most)} == {201}
        assert new_guest(greedy).status_code == 429
        assert new_guest(greedy, **{"X-Forwarded-For": "127.0.0.9"}).status_code == 429
        assert new_guest(neighbour).status_code == 201


def test_plain_http_is_sent_to_the_public_url_but_probes_are_answered(proxy):
    assert httpx.get(f"{proxy.web.url}/how-to-play").headers["Location"] == f"{ORIGIN}/how-to-play"
    assert httpx.get(f"{proxy.web.url}/healthz", headers={"Host": "web-3"}).status_code == 200


def test_the_deployment_check_is_clean_with_the_public_url_alone(tmp_path):
    settings = {"FEWEST_DATA_DIR": str(tmp_path), "FEWEST_PUBLIC_URL": ORIGIN}
    done = fewest(settings, "check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
