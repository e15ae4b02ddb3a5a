import errno
import os
import runpy
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.connection import parse_url

from config.environment import stored_secret


@pytest.fixture
def load(monkeypatch, tmp_path):
    """The settings that an environment gives."""

    def load(**variables):
        monkeypatch.setattr(os, "environ", {"FEWEST_DATA_DIR": str(tmp_path), **variables})
        return runpy.run_module("config.settings")

    return load


pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hush@127.0.0.1/fewest"),
        ("DATABASE_URL", "postgres://me:hush@127.0.0.1:port/fewest"),
        ("DATABASE_URL", "postgres://me:hush@127.0.0.1"),
        ("DATABASE_URL", "fewest"),
        ("EMAIL_URL", "https://me:hush@127.0.0.1"),
        ("EMAIL_URL", "smtp://"),
        ("FEWEST_ACCESS_LOG", "on"),
        ("FEWEST_ALLOWED_HOSTS", "*"),
        ("FEWEST_ALLOWED_HOSTS", "a.example,https://b.example"),
        ("FEWEST_DATA_DIR", f"{__file__}/inside-a-file"),
        ("FEWEST_DEBUG", "yes"),
        ("FEWEST_EMAIL_FROM", "nobody"),
        ("FEWEST_HOLD_SUSPECT_RUNS", "no"),
        ("FEWEST_METRICS_TOKEN", "hush"),
        ("FEWEST_PUBLIC_URL", "puzzles.example.org"),
        ("FEWEST_PUBLIC_URL", "https://example.org/puzzles"),
        ("FEWEST_PUBLIC_URL", "https://me:hush@example.org"),
        ("FEWEST_PUBLIC_URL", "https://"),
        ("FEWEST_PUBLIC_URL", "https://[::1"),
        ("FEWEST_RATE_LIMITS", "false"),
        ("FEWEST_SECRET_KEY", "hush"),
        ("FEWEST_TIME_ZONE", "Mars/Olympus"),
        ("FEWEST_TIME_ZONE", "Europe"),
        ("FEWEST_TRUSTED_PROXIES", "10.0.0.0/8,my-proxy"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hush@127.0.0.1/zero"),
        ("REDIS_URL", "redis://"),
        ("REDIS_URL", "redis://:hu?hush@127.0.0.1"),
        ("REDIS_URL", "redis://127.0.0.1?socket_timeout=hush"),
        ("REDIS_URL", "redis://127.0.0.1?ssl_cert_reqs=required"),
        ("REDIS_URL", "rediss://:hush@127.0.0.1?ssl_cert_req=none"),
        ("REDIS_URL", "rediss://127.0.0.1?ssl_cert_reqs=none&ssl_check_hostname=true"),
        ("REDIS_URL", "rediss://127.0.0.1?ssl_ca_certs=/no/such/file"),
        ("REDIS_URL", f"rediss://127.0.0.1?ssl_ca_certs={__file__}"),
    ],
)
def test_a_bad_value_stops_start_up_by_name_and_shows_no_password(load, name, value):
    with pytest.raises(SystemExit, match=f"^{name} must be") as stop:
        load(**{name: value})
    assert "hush" not in str(stop.value)


def test_an_old_sqlite_stops_start_up_unless_it_is_not_used(load, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SystemExit, match=r"SQLite 3\.35 or later"):
        load()
    assert load(DATABASE_URL="postgres:///fewest")["DATABASES"]["default"]["NAME"] == "fewest"


def test_templates_are_read_afresh_only_when_debugging(load):
    assert "loaders" not in load()["TEMPLATES"][0]["OPTIONS"]
    settings = load(FEWEST_DEBUG="1")
    assert settings["DEBUG"] is True
    assert "cached" not in str(settings["TEMPLATES"][0]["OPTIONS"]["loaders"])


def test_the_defaults_are_safe(load, tmp_path):
    settings = load()
    assert settings["DEBUG"] is False
    assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
    assert settings["UVICORN"]["proxy_headers"] is False
    assert len(settings["SECRET_KEY"]) >= 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("size", ["3", "100", "twelve", "-5", "4.5"])
def test_a_pool_size_out_of_range_stops_start_up(load, size):
    with pytest.raises(SystemExit, match=r"^FEWEST_DATABASE_POOL_SIZE must be .* from 4 to 99"):
        load(DATABASE_URL="postgres:///fewest", FEWEST_DATABASE_POOL_SIZE=size)


@pytest.mark.parametrize(
    ("query", "verifies"),
    [
        ("", True),
        ("ssl_cert_reqs=required", True),
        ("ssl_cert_reqs=CERT_REQUIRED", True),
        ("ssl_cert_reqs=none", False),
        ("ssl_cert_reqs=CERT_NONE", False),
    ],
)
def test_either_clients_spelling_of_tls_means_the_same_to_both(load, query, verifies):
    settings = load(REDIS_URL=f"rediss://cache.example/1?{query}")
    tls = {"ssl_cert_reqs": "required" if verifies else "none", "ssl_check_hostname": verifies}
    assert parse_url(settings["REDIS_URL"]).items() >= tls.items()
    assert settings["CELERY_BROKER_USE_SSL"] == tls
    assert settings["CELERY_BROKER_URL"] == "rediss://cache.example/1"


def test_the_broker_gets_the_options_that_it_cannot_read_from_a_url(load):
    settings = load(REDIS_URL="redis://cache.example?db=2&password=a;b&socket_timeout=9")
    assert settings["CELERY_BROKER_URL"] == "redis://:a%3Bb@cache.example/2"
    assert settings["CELERY_BROKER_TRANSPORT_OPTIONS"]["socket_timeout"] == 9


def test_starts_that_meet_in_a_new_folder_agree_on_one_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as threads:
        keys = set(threads.map(stored_secret, [tmp_path / "secret-key"] * 16))
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


def test_a_full_disk_leaves_no_empty_secret_key_to_stop_the_next_start(load, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(SystemExit, match=r"Cannot write the secret key .* No space"):
            load()
    assert len(load()["SECRET_KEY"]) >= 50


def test_the_secret_key_is_kept_on_a_disk_that_has_no_links(load, monkeypatch):
    def unsupported(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", unsupported)
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]


def test_each_site_makes_its_own_secret_key_and_keeps_it(load, tmp_path):
    key = load()["SECRET_KEY"]
    assert load()["SECRET_KEY"] == key
    assert load(FEWEST_DATA_DIR=str(tmp_path / "other"))["SECRET_KEY"] != key


@pytest.mark.parametrize(
    ("url", "origin", "host"),
    [
        ("https://Puzzles.Example.org:443/", "https://puzzles.example.org", "puzzles.example.org"),
        ("http://laptop:8080", "http://laptop:8080", "laptop"),
        ("https://[::1]:8443", "https://[::1]:8443", "[::1]"),
    ],
)
def test_the_public_url_is_trusted_as_a_browser_writes_it(load, url, origin, host):
    settings = load(FEWEST_PUBLIC_URL=url)
    assert settings["CSRF_TRUSTED_ORIGINS"] == [origin]
    assert settings["ALLOWED_HOSTS"][-1] == host
    assert settings.get("SESSION_COOKIE_SECURE", False) == origin.startswith("https")


def test_a_mail_password_is_decoded_and_travels_encrypted(load):
    settings = load(EMAIL_URL="smtp://me%40example.org:p%2Fw@mail.example.org")
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    values = [settings[f"EMAIL_{name}"] for name in names]
    assert values == ["mail.example.org", 587, "me@example.org", "p/w", True, False]


def test_sites_that_share_a_redis_server_do_not_share_channels(load):
    def prefix(url):
        return load(REDIS_URL=url)["CHANNEL_LAYERS"]["default"]["CONFIG"]["prefix"]

    assert (
        prefix("redis://localhost")
        == prefix("redis://localhost/0")
        != prefix("redis://localhost/1")
    )
