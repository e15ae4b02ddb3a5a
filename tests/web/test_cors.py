"""Other sites' scripts may make public reads. tests/secrecy walks every route for it."""

import httpx
import pytest
from django.db import OperationalError

from config.serving import http
from tests.support.pages import visiting_as
from tests.support.play import account

CLUB = {"Origin": "https://club.example"}
BOARD = "/api/v1/leaderboards/tower/today"


def cors_headers(response):
    found = ((name.lower(), value) for name, value in response.headers.items())
    return {name: value for name, value in found if name.startswith("access-control-")}


def preflight(client, address, method):
    return client.options(address, headers={**CLUB, "Access-Control-Request-Method": method})


@pytest.mark.parametrize(
    ("address", "status"),
    [(BOARD, 200), (f"{BOARD}?limit=x", 400), ("/api/v1/runs/x", 404), ("/api/v1/nowhere", 404)],
)
def test_a_public_read_and_its_errors_are_open_without_credentials(db, clock, address, status):
    response = visiting_as(account("Ada")).get(address, headers=CLUB)
    assert response.status_code == status
    assert cors_headers(response) == {
        "access-control-allow-origin": "*",
        "access-control-expose-headers": "ETag, Retry-After",
    }


def test_a_cache_is_told_that_the_headers_depend_on_the_origin(db, clock, client):
    assert client.get(BOARD)["Vary"] == "origin"


def test_a_preflight_allows_reads_and_no_token(client):
    response = preflight(client, BOARD, "GET")
    allowed = cors_headers(response)
    assert (response.status_code, allowed["access-control-allow-methods"]) == (200, "GET, HEAD")
    assert "if-none-match" in allowed["access-control-allow-headers"]
    assert "authorization" not in allowed["access-control-allow-headers"]
    assert "access-control-allow-credentials" not in allowed


@pytest.mark.parametrize(
    ("address", "method"),
    [
        ("/api/v1/guests", "POST"),
        ("/api/v1/guests", "GET"),
        ("/api/v1/events/abc", "DELETE"),
        ("/api/v1/me", "GET"),
        ("/leaderboards/tower/today", "GET"),
    ],
)
def test_writes_personal_reads_and_pages_stay_closed(db, clock, client, address, method):
    assert cors_headers(preflight(client, address, method)) == {}
    assert cors_headers(client.generic(method, address, headers=CLUB)) == {}


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_a_failure_can_be_read_too(db, client, monkeypatch, error, status):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr("games.leaderboards.api.settled_leaderboard", fail)
    client.raise_request_exception = False
    response = client.get(BOARD, headers=CLUB)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")


def test_so_can_a_refusal_for_being_busy(site, monkeypatch):
    monkeypatch.setattr(http, "LONGEST_WAIT_SECONDS", -1)
    busy = httpx.get(site.url + BOARD, headers=CLUB)
    assert (busy.status_code, cors_headers(busy)) == (503, {"access-control-allow-origin": "*"})
    assert cors_headers(httpx.get(f"{site.url}/api/v1/me", headers=CLUB)) == {}
