"""Private unless the view says otherwise. tests/secrecy walks every route for it."""

import httpx
import pytest
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.cache import cache_control
from rest_framework.decorators import api_view, permission_classes
from rest_framework.response import Response
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from config import urls
from config.serving import http
from games.accounts.actions.credentials import issue_token
from games.web.language import same_for_everyone
from tests.support.pages import visiting_as
from tests.support.play import account

PAGE, API = "private, max-age=0", "private, no-store"
public = cache_control(public=True, max_age=60)


def with_cookie(request):
    response = HttpResponse()
    response.set_cookie("flavour", "oat")
    return response


@api_view()
@permission_classes([])
def greeting(request):
    return Response(str(request.user))


urlpatterns = [
    path("plain", same_for_everyone(public(lambda request: HttpResponse()))),
    path("worded", public(lambda request: HttpResponse())),
    path("cookie", same_for_everyone(public(with_cookie))),
    path("greeting", same_for_everyone(public(lambda request: HttpResponse(str(request.user))))),
    path("api/greeting", public(greeting)),
    path("unmarked", cache_control(max_age=60)(lambda request: HttpResponse())),
    path("broken", lambda request: 1 / 0),
    path("api/broken", lambda request: 1 / 0),
    *urls.urlpatterns,
]


@pytest.mark.urls(__name__)
def test_a_view_cannot_make_a_personal_answer_public(db, client):
    ada = account("Ada")
    browser, bearer = visiting_as(ada), {"Authorization": f"Bearer {issue_token(ada)}"}
    assert browser.get("/plain")["Cache-Control"] == "public, max-age=60"
    assert client.get("/worded")["Cache-Control"] == PAGE
    assert client.get("/cookie")["Cache-Control"] == PAGE
    assert browser.get("/greeting")["Cache-Control"] == PAGE
    assert client.get("/api/greeting", headers=bearer)["Cache-Control"] == API
    assert client.get("/unmarked")["Cache-Control"] == "private, max-age=60"


@pytest.mark.urls(__name__)
def test_errors_and_the_answers_of_middleware_are_private(db, client):
    client.raise_request_exception = False

    def answer(address, **headers):
        response = client.get(address, headers=headers)
        return response.status_code, response["Cache-Control"]

    assert (answer("/broken"), answer("/api/broken")) == ((500, PAGE), (500, API))
    assert (answer("/nowhere"), answer("/api/nowhere")) == ((404, PAGE), (404, API))
    assert answer("/static/nowhere.css") == (404, PAGE)
    assert answer("/races/") == (302, PAGE)
    assert answer("/", Host="elsewhere.example") == (400, PAGE)


def test_the_redirect_to_https_is_private(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/how-to-play")
    assert (response.status_code, response["Cache-Control"]) == (301, PAGE)


def test_what_is_refused_before_django_sees_it_is_private(site, monkeypatch):
    def answer(response):
        return response.status_code, response.headers["Cache-Control"]

    assert answer(httpx.post(f"{site.url}/sign-in", content=b"x" * 65 * 1024)) == (413, PAGE)
    assert answer(httpx.get(f"{site.url}/api/v1/me", headers={"X": "x" * 70_000})) == (431, API)
    with pytest.raises(InvalidStatus) as refused:
        connect(f"{site.url.replace('http', 'ws', 1)}/ws/v1/runs/{'a' * 20}")
    assert answer(refused.value.response) == (403, API)
    monkeypatch.setattr(http, "LONGEST_WAIT_SECONDS", -1)
    assert answer(site.api.get("/me")) == (503, API)
