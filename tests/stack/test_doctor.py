"""`fewest doctor` against real parts, healthy and broken."""

import shutil
import socket
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import time_machine

from config.doctor import clock, proxy
from config.doctor.findings import Verdict
from stack.process import free_port
from stack.site import Web
from stack.storage import Redis
from tests.stack.proxies import Nginx
from tests.stack.support import SECRET, fewest, or_skip

pytestmark = pytest.mark.migrated


def doctor(settings, *flags):
    """The exit status, each part's verdicts, and all that was printed."""
    done = fewest(settings, "doctor", *flags)
    assert "Traceback" not in done.stderr
    verdicts = {}
    for line in done.stdout.splitlines():
        if line.startswith(tuple(Verdict)):
            verdict, part, *_ = line.split()
            verdicts.setdefault(part, set()).add(verdict)
    return done.returncode, verdicts, done.stdout + done.stderr


def broken(verdicts):
    return {part for part, found in verdicts.items() if "BROKEN" in found}


def test_an_empty_folder_is_examined_and_left_empty(tmp_path):
    status, verdicts, printed = doctor(
        {"FEWEST_DATA_DIR": str(tmp_path), "FEWEST_SECRET_KEY": SECRET}
    )
    assert status == 0, printed
    assert list(verdicts) == ["database", "redis", "worker", "mail", "clock", "disk", "proxy"]
    assert "`fewest serve` makes it" in printed
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_is_found_and_left_as_it_is(on_sqlite):
    file = Path(on_sqlite["FEWEST_DATA_DIR"]) / "fewest.sqlite3"
    file.write_bytes(damaged := file.read_bytes()[:-4096] + b"\xff" * 4096)
    status, verdicts, printed = doctor(on_sqlite)
    assert (status, broken(verdicts)) == (1, {"database"}), printed
    assert "fewest restore" in printed
    assert file.read_bytes() == damaged


def test_parts_that_never_answer_are_named_without_their_passwords(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        address = f"127.0.0.1:{frozen.getsockname()[1]}"
        settings = {
            "FEWEST_DATA_DIR": str(tmp_path),
            "DATABASE_URL": f"postgres://me:hush@{address}/fewest?connect_timeout=600",
            "REDIS_URL": f"redis://:hush@{address}/0",
            "EMAIL_URL": f"smtp://me:hush@{address}",
            "FEWEST_PUBLIC_URL": f"https://{address}",
        }
        status, verdicts, printed = doctor(settings, "--wait", "1")
    assert status == 1
    assert broken(verdicts) >= {"database", "redis", "mail", "proxy"}
    assert "hush" not in printed


def test_a_wrong_password_and_a_missing_worker_are_named(postgres, tmp_path):
    with or_skip(), Redis() as redis:
        settings = {
            "FEWEST_DATA_DIR": str(tmp_path),
            "DATABASE_URL": postgres.url.replace("@", "hush@"),
            "REDIS_URL": redis.url,
        }
        _, verdicts, printed = doctor(settings)
    assert broken(verdicts) == {"database", "worker"}
    assert "password authentication failed" in printed
    assert "Start `fewest worker`" in printed
    assert "hush" not in printed


@pytest.fixture(scope="module")
def web(_sqlite_tables, tmp_path_factory):
    """It expects its proxy at 127.0.0.1, on a port that each test's nginx takes in turn."""
    folder = tmp_path_factory.mktemp("proxied") / "data"
    shutil.copytree(_sqlite_tables, folder)
    settings = {
        "FEWEST_DATA_DIR": str(folder),
        "FEWEST_SECRET_KEY": SECRET,
        "FEWEST_PUBLIC_URL": f"https://127.0.0.1:{free_port()}",
        "FEWEST_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Web(settings) as web:
        yield web


@pytest.fixture
def behind(web, settings, monkeypatch):
    """Starts the manual's nginx with one change, and points this process's doctor at it."""
    settings.SECRET_KEY, settings.FEWEST_PUBLIC_URL = SECRET, web.settings["FEWEST_PUBLIC_URL"]

    def behind(old="", new=""):
        def edit(text):
            assert old in text
            return text.replace(old, new)

        port = int(settings.FEWEST_PUBLIC_URL.rpartition(":")[2])
        cache = "proxy_cache_path cache keys_zone=answers:1m;"
        nginx = running.enter_context(Nginx(web, cache, edit, port))
        monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))

    with ExitStack() as running:
        yield behind


def adding(directives):
    return "proxy_pass", f"{directives} proxy_pass"


CACHING = "proxy_cache answers; proxy_cache_valid 200 1m;"


def test_the_manuals_proxy_passes_with_a_cache_that_obeys(behind, web):
    behind(*adding(CACHING))
    status, verdicts, printed = doctor(web.settings)
    assert (status, verdicts["proxy"], verdicts["clock"]) == (0, {"ok"}, {"ok"}), printed
    assert "agrees with the public URL" in printed


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (("proxy_set_header Upgrade $http_upgrade;", ""), "nobody can play"),
        (("proxy_set_header Host $http_host;", ""), "pass Host on"),
        (("proxy_set_header X-Forwarded-Proto $scheme;", ""), "redirect in a loop"),
        (("X-Forwarded-For $remote_addr", 'X-Forwarded-For ""'), "sends no X-Forwarded-For"),
        (("proxy_set_header X-Forwarded-For $remote_addr;", ""), "get round the limits"),
        (adding("proxy_bind 127.0.0.5;"), "headers of 127.0.0.5, so pages redirect in a loop"),
        (adding("return 301 https://$http_host$request_uri;"), "redirects to itself"),
        (adding("return 301 https://$http_host/new;"), "where players end up"),
        (adding("return 200 'Welcome to nginx';"), "not as this site would"),
        (("http://127.0.0.1:8000", "http://unix:nothing.sock"), "Start `fewest serve`"),
        (adding(f"{CACHING} proxy_ignore_headers Cache-Control Expires Vary;"), "from a cache"),
        (("listen 443 ssl", "listen 443"), "offers no TLS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_mistake_in_a_proxy_is_one_finding(behind, change, told):
    behind(*change)
    [finding] = proxy.check()
    assert finding.verdict is Verdict.BROKEN
    assert told in f"{finding.seen} {finding.advice}"


def test_a_proxy_that_is_away_or_not_trusted_is_broken(behind, monkeypatch):
    assert "cannot be reached" in next(proxy.check()).seen
    behind()
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "is not trusted" in next(proxy.check()).seen


def test_the_site_tells_nobody_else_how_a_request_arrived(behind, settings):
    behind()
    settings.SECRET_KEY = "another site's key"
    [finding] = proxy.check()
    assert "answers 404" in finding.seen
    assert "same secret key" in finding.advice


def test_a_wrong_clock_and_a_certificate_near_its_end_are_found(behind):
    behind()
    with time_machine.travel(time.time() + 28 * 24 * 60 * 60):  # openssl's last 30 days.
        [ahead], [expiring] = clock.against_public_url(), proxy.check()
    assert (ahead.verdict, expiring.verdict) == (Verdict.BROKEN, Verdict.WARNING)
    assert "ahead of the public URL" in ahead.seen
    assert "certificate expires" in expiring.seen
