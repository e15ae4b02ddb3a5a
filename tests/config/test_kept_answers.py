import httpx
import pytest
from django.core.signals import request_started

from games.leaderboards import top_pages
from tests.support.leaderboards import result

TOP = "/api/v1/leaderboards/tower/today"


@pytest.fixture
def served(monkeypatch):
    """The requests that have reached Django."""
    monkeypatch.setattr(top_pages, "KEPT_SECONDS", 60)
    requests = []

    def note(**_):
        requests.append(1)

    request_started.connect(note)
    yield requests
    request_started.disconnect(note)


def test_a_top_page_is_repeated_with_its_headers_until_it_is_old(site, served, clock):
    result("Ada", 5)
    first, second = (httpx.get(site.url + TOP) for _ in range(2))
    assert len(served) == 1
    assert second.content == first.content
    assert {**second.headers, "date": ""} == {**first.headers, "date": ""}
    result("Bo", 9)
    clock.shift(60)
    assert httpx.get(site.url + TOP).json()["count"] == 2


def test_an_answer_is_repeated_only_to_a_request_like_its_own(site, served):
    result("Ada", 5)
    result("Bo", 9)
    etag = httpx.get(site.url + TOP).headers["ETag"]
    assert httpx.get(site.url + TOP, headers={"If-None-Match": etag}).status_code == 304
    assert httpx.get(site.url + TOP).status_code == 200
    assert len(httpx.get(f"{site.url}{TOP}?limit=1").json()["results"]) == 1
    assert httpx.head(site.url + TOP).content == b""
    assert httpx.post(site.url + TOP).status_code == 405


def test_a_players_own_row_is_never_repeated(site, served):
    ada = site.api.sign_up("Ada")
    assert ada.get(f"{TOP}/me").status_code == 404
    result("Ada", 5)
    assert ada.get(f"{TOP}/me").json()["rank"] == 1
    assert site.api.get(f"{TOP}/me").status_code == 401
