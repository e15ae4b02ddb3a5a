import json
import socket
from urllib.parse import urlsplit

import httpx
import pytest

from config.serving import http
from config.serving.protocol import MAX_HEAD_BYTES
from tests.support.api import PASSWORD, refusal

KIB = 1024


def status_line(site, request):
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=30) as link:
        link.sendall(request.encode())
        return link.makefile().readline().strip()


@pytest.mark.parametrize(
    ("path", "length"), [("/api/v1/players", 65 * KIB), ("/", 65 * KIB), ("/admin/", 3 * KIB * KIB)]
)
def test_a_large_body_is_refused_before_any_of_it_is_sent(site, path, length):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    assert status_line(site, head).startswith("HTTP/1.1 413")


def test_a_large_body_of_undeclared_length_is_refused(site):
    response = httpx.post(f"{site.url}/api/v1/guests", content=iter([b"x" * KIB] * 65))
    assert refusal(response) == (413, "too_large")


def test_a_small_body_of_undeclared_length_is_read(site):
    body = json.dumps({"name": "Alice", "password": PASSWORD}).encode()
    response = httpx.post(
        f"{site.url}/api/v1/players",
        content=iter([body[:9], body[9:]]),
        headers={"Content-Type": "application/json"},
    )
    assert response.status_code == 201


def test_the_admin_takes_a_two_megabyte_upload(site):
    response = httpx.post(f"{site.url}/admin/login/", files={"file": b"x" * 2 * KIB * KIB})
    assert response.status_code == 403  # For want of a CSRF token, so it got past the limit.


def test_a_request_that_waited_too_long_is_turned_away(site, monkeypatch):
    monkeypatch.setattr(http, "LONGEST_WAIT_SECONDS", -1)
    assert refusal(site.api.post("/guests")) == (503, "busy")


def test_an_unreadable_content_type_is_bad_input(site):
    headers = {"Content-Type": "a/b; x*=nope'en'%ff"}
    assert refusal(httpx.post(f"{site.url}/api/v1/guests", headers=headers)) == (400, "bad_input")


HANDSHAKE = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"


@pytest.mark.parametrize(
    "beginning",
    [
        "GET / HTTP/1.1\r\nHost: localhost\r\nX-Long: ",
        "GET /api/v1/games?",
        f"GET /ws/v1/rooms/x HTTP/1.1\r\nHost: localhost\r\n{HANDSHAKE}Cookie: ",
    ],
    ids=["header", "address", "handshake"],
)
def test_a_long_head_is_refused_before_it_has_ended(site, beginning):
    assert status_line(site, beginning + "x" * MAX_HEAD_BYTES).startswith("HTTP/1.1 431")


def test_many_heads_just_within_the_limit_share_a_connection(site):
    with httpx.Client(headers={"X-Long": "x" * (MAX_HEAD_BYTES - KIB)}) as client:
        assert [client.get(f"{site.url}/healthz").status_code for _ in range(3)] == [200] * 3


def test_a_program_is_told_the_limit_on_headers(site):
    response = httpx.get(f"{site.url}/api/v1/me", headers={"X-Long": "x" * 200 * KIB})
    assert refusal(response) == (431, "too_large")
    assert "64 KiB" in response.json()["message"]
