"""Redis as hosts have it: over TLS, or in cluster mode."""

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError

from config import environment
from config.backends.redis.checks import why_unfit
from config.backends.redis.url import for_celery
from stack.process import free_port
from stack.site import Web, Worker
from stack.storage import Redis
from tests.stack.support import PATIENCE_SECONDS, at_once, fewest, or_skip, self_signed, together
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A server that asks for a client's certificate too: its port, and a URL's options for it."""
    certificate, key = self_signed(tmp_path_factory.mktemp("tls"))
    port = free_port()
    flags = f"--tls-port {port} --tls-cert-file {certificate} --tls-key-file {key}"
    with or_skip(), Redis(*flags.split(), "--tls-ca-cert-file", str(certificate)):
        yield {
            "port": port,
            "trust": f"ssl_ca_certs={certificate}",
            "client": f"ssl_certfile={certificate}&ssl_keyfile={key}",
        }


def as_read(monkeypatch, url):
    monkeypatch.setenv("REDIS_URL", url)
    return environment.redis_url("REDIS_URL")


def broker_connects(url):
    broker = for_celery(url)
    with Connection(broker.url, ssl=broker.tls) as connection:
        try:
            return connection.ensure_connection(max_retries=0).connected
        except OperationalError:
            return False


@pytest.mark.parametrize(
    ("url", "refusal"),
    [
        ("127.0.0.1:{port}?{trust}&{client}", None),
        ("127.0.0.1:{port}?ssl_cert_reqs=CERT_NONE&{client}", None),
        ("127.0.0.1:{port}?{client}", "certificate that is refused: self"),
        ("localhost:{port}?{trust}&{client}", "certificate that is refused: Hostname mismatch"),
    ],
)
def test_both_clients_trust_the_same_certificates(tls, monkeypatch, url, refusal):
    url = as_read(monkeypatch, "rediss://" + url.format(**tls))
    assert broker_connects(url) is (refusal is None)
    reason = why_unfit(url)
    assert refusal in reason if refusal else reason is None


@pytest.mark.migrated
def test_one_url_with_tls_options_serves_the_web_and_the_worker(on_postgres, tls):
    options = "ssl_cert_reqs=CERT_REQUIRED&health_check_interval=10&{trust}&{client}"
    url = ("rediss://127.0.0.1:{port}/3?" + options).format(**tls)
    settings = {**on_postgres, "REDIS_URL": url}
    with together(Web(settings), Worker(settings)) as (web, worker):
        guest = Api(web.url).guest()
        with RunClient(guest, guest.start("die")["id"]) as socket:
            socket.solve_next()
        eventually(lambda: "stock_spare_sets" in worker.log, PATIENCE_SECONDS)
        for trouble in ("Traceback", "Redis is away", "insecure"):
            assert trouble not in web.log + worker.log


def test_a_wrong_password_and_a_missing_database_are_named():
    with or_skip(), Redis("--user", "site", "on", ">right", "~*", "+@all") as redis:
        assert "no database of that number" in why_unfit(redis.url.replace("/0", "/999"))
        assert why_unfit(redis.url.replace("//", "//site:right@")) is None
        assert "refuses its user name" in why_unfit(redis.url.replace("//", "//site:wrong@"))


def test_cluster_mode_stops_start_up_with_the_reason(on_postgres, monkeypatch):
    flags = f"--cluster-enabled yes --cluster-port {free_port()} --databases 1"
    with or_skip(), Redis(*flags.split()) as redis:
        settings = {**on_postgres, "REDIS_URL": redis.url}
        commands = (["worker"], ["serve", "--port", str(free_port())])
        for done in at_once(lambda command: fewest(settings, *command), commands):
            assert done.returncode == 1
            assert "is in cluster mode" in done.stderr
            assert "Traceback" not in done.stderr
        assert "is in cluster mode" in why_unfit(as_read(monkeypatch, f"{redis.url}?db=1"))
