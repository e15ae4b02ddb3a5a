import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection
from django.http import Http404
from django.test import Client

from games.accounts.models import Player
from games.dailies import api as days
from games.dailies.actions.days import today
from games.runs.actions import starting as runs
from tests.support.api import Api, refusal
from tests.support.pages import guest_visit, words

TODAY = "/api/v1/games/tower/days/today"
TOKEN = "t" * 32

pytestmark = pytest.mark.django_db


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_an_unknown_host_is_told_which_setting_allows_it(client):
    assert refusal(client.get(TODAY, headers={"Host": "other.example"})) == (400, "unknown_host")
    assert b"FEWEST_PUBLIC_URL" in client.get("/", headers={"Host": "<b>"}).content


@pytest.mark.parametrize(
    ("error", "answer"),
    [(KeyError("hush"), (500, "server_error")), (Http404("hush"), (404, "not_found"))],
)
def test_an_error_that_escapes_an_api_view_keeps_the_apis_shape(client, monkeypatch, error, answer):
    monkeypatch.setattr(days, "opened_day", raising(error))
    response = client.get(TODAY)
    assert refusal(response) == answer
    assert b"hush" not in response.content


def test_losing_the_database_after_the_view_is_a_503_too(client, monkeypatch):
    client.post("/games/tower/start", {"mode": "daily"})
    monkeypatch.setattr(SessionStore, "get", raising(OperationalError()))
    monkeypatch.setattr(SessionStore, "accessed", True, raising=False)
    assert client.get("/").status_code == 503


@pytest.mark.django_db(transaction=True)
def test_a_player_deleted_in_the_middle_of_a_request_is_an_unknown_caller(monkeypatch):
    def delete_meanwhile(game):
        Player.objects.all().delete()
        return today(game)

    monkeypatch.setattr(runs, "today", delete_meanwhile)
    response = Api().guest().post("/runs", {"game": "tower", "mode": "daily"})
    assert refusal(response) == (401, "unknown_caller")
    page = guest_visit()[1].post("/games/tower/start", {"mode": "daily"})
    assert page.status_code == 401
    assert "merged or deleted" in words(page)


def test_health_is_503_while_the_database_is_read_only(client):
    assert client.get("/healthz").status_code == 200
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = 1" if on_sqlite else "SET TRANSACTION READ ONLY")
        response = client.get("/healthz")
        if on_sqlite:
            connection.connection.execute("PRAGMA query_only = 0")
    assert refusal(response) == (503, "storage_away")


@pytest.mark.parametrize(
    ("token", "offered", "status"),
    [
        ("", "", 404),
        ("", "Bearer ", 404),
        (TOKEN, "Bearer é", 404),
        (TOKEN, f"Bearer {TOKEN}", 200),
    ],
)
def test_metrics_are_for_the_tokens_holder_alone(client, settings, token, offered, status):
    settings.FEWEST_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": offered}).status_code == status


def test_pages_carry_a_strict_content_security_policy(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
