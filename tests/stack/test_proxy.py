"""Behind nginx, a CDN and Caddy, with TLS, set up as the docs say."""

import socket
import ssl
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.accounts.limits import NEW_PLAYERS
from tests.stack.clocked import ClockedWeb
from tests.stack.proxies import HOST, ORIGIN, Caddy, Nginx, documented
from tests.stack.support import PATIENCE_SECONDS, fewest

EDGES = "127.0.1.0/24"


@pytest.fixture(scope="module")
def web():
    # On the hour, so that the limits' window does not turn over in the middle of a test.
    noon = "2036-06-01T12:00:00Z"
    # The proxies connect over IPv4, and on this listener they arrive as ::ffff:127.0.0.1.
    flags = ("--host", "::") if socket.has_dualstack_ipv6() else ()
    with ClockedWeb(noon, {"FEWEST_PUBLIC_URL": ORIGIN}, *flags) as web:
        yield web


@pytest.fixture(scope="module")
def nginx(web):
    with Nginx(web, more=documented("real_ip").replace("198.51.100.0/24", EDGES)) as nginx:
        yield nginx


@pytest.fixture(scope="module")
def caddy(web):
    with Caddy(web) as caddy:
        yield caddy


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def greedy_address(nginx):
    """One that has made all the guests that it may."""
    with nginx.visitor("127.0.0.3") as greedy:
        answers = {greedy.post("/api/v1/guests").status_code for _ in range(NEW_PLAYERS.most)}
    assert answers == {201}
    return "127.0.0.3"


def new_guest(proxy, source, forwarded_for=None):
    headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
    with proxy.visitor(source) as visitor:
        return visitor.post("/api/v1/guests", headers=headers).status_code


def test_forms_and_sockets_work_and_refuse_other_origins(proxy):
    with proxy.visitor() as player:
        player.sign_up(f"Alice {type(proxy).__name__}")
        assert all(cookie.secure for cookie in player.cookies.jar)
        assert "max-age" in player.get("/").headers["Strict-Transport-Security"]
        assert player.play_daily()["score"] == 2
        run_id = player.start_daily()
        with pytest.raises(InvalidStatus, match="403"), player.socket(run_id, "https://a.example"):
            pass
        player.headers["Origin"] = "https://a.example"
        assert player.submit("/", "/games/die/start", mode="daily").status_code == 403


def test_limits_count_the_players_address_and_not_the_proxys(proxy, greedy_address):
    assert new_guest(proxy, greedy_address) == 429
    assert new_guest(proxy, greedy_address, forwarded_for="127.0.0.9") == 429
    assert new_guest(proxy, "127.0.0.4") == 201


def test_behind_a_cdn_limits_count_the_player_and_not_the_edge(nginx, greedy_address):
    assert new_guest(nginx, "127.0.1.1", forwarded_for=greedy_address) == 429
    assert new_guest(nginx, "127.0.1.2", forwarded_for=f"127.0.0.9, {greedy_address}") == 429
    assert new_guest(nginx, "127.0.1.1", forwarded_for="127.0.0.4") == 201


def test_nginx_holds_more_sockets_than_its_usual_settings_allow(nginx):
    tls = ssl.create_default_context(cafile=nginx.certificate)
    with ExitStack() as sockets:
        links = [
            sockets.enter_context(
                connect(
                    f"wss://{HOST}/ws/v1/leaderboards/tower/today",
                    sock=socket.create_connection(("127.0.0.1", nginx.port)),
                    ssl=tls,
                    open_timeout=PATIENCE_SECONDS,
                )
            )
            for _ in range(400)
        ]
        assert links[0].ping().wait(PATIENCE_SECONDS)
        assert links[-1].ping().wait(PATIENCE_SECONDS)


def test_caddy_sends_plain_http_to_https(caddy):
    answer = httpx.get(f"http://127.0.0.1:{caddy.plain_port}/archive", headers={"Host": HOST})
    assert answer.headers["Location"] == f"{ORIGIN}/archive"


def test_plain_http_is_sent_to_the_public_url_but_probes_are_answered(web):
    assert httpx.get(f"{web.url}/how-to-play").headers["Location"] == f"{ORIGIN}/how-to-play"
    assert httpx.get(f"{web.url}/healthz", headers={"Host": "web-3"}).status_code == 200


def test_the_deployment_check_is_clean_with_the_public_url_alone(tmp_path):
    settings = {"FEWEST_DATA_DIR": str(tmp_path), "FEWEST_PUBLIC_URL": ORIGIN}
    done = fewest(settings, "check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
