import pytest
from django.test import Client

from tests.support.api import Api, refusal


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xfe", "not valid JSON"),
        (b'{"game": "\\ud800"}', "not valid JSON"),
        (b"[" * 5000, "not valid JSON"),
        (b"[]", "JSON object"),
        (b"null", "JSON object"),
        (b'{"a":' * 17 + b"1" + b"}" * 17, "nested"),
        (b"", "game: This field is required"),
        (b'{"game": ["tower"], "mode": {}}', "mode:"),
    ],
)
def test_a_bad_body_is_named(api, body, cause):
    response = api.guest().post("/runs", body)
    assert refusal(response) == (400, "bad_input")
    assert cause in response.json()["message"]


def test_a_form_is_told_to_be_json(api):
    response = Client().post("/api/v1/players", {"name": "Ada"})
    assert refusal(response) == (400, "bad_input")
    assert "application/json" in response.json()["message"]


def test_a_large_body_is_refused(api):
    assert refusal(api.post("/players", {"name": "x" * 70_000})) == (413, "too_large")


@pytest.mark.parametrize("route", ["/nothing", "/me/", "/api/v2/me"])
def test_an_unknown_route_is_not_found(api, route):
    assert refusal(api.post(route)) == (404, "not_found")


def test_a_wrong_method_is_named(api):
    assert refusal(api.get("/guests")) == (405, "method_not_allowed")


@pytest.mark.parametrize("token", [None, "nonsense", "ünïcode"])
def test_an_unknown_caller_is_401(api, token):
    assert refusal(Api(token=token).get("/me")) == (401, "unknown_caller")


def test_answers_are_json_whatever_is_accepted(api):
    assert refusal(Client().get("/api/v1/me", headers={"Accept": "text/html"}))[0] == 401
