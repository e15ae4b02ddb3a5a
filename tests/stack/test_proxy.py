"""Behind nginx with TLS, set up as the docs say."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from games.accounts.limits import NEW_PLAYERS
from tests.stack.clocked import ClockedWeb
from tests.stack.proxies import ORIGIN, Nginx
from tests.stack.support import fewest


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
