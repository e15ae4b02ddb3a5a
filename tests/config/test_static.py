from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

NAME = "js/ui/dom.js"


@pytest.mark.parametrize(("accepted", "encoding"), [("gzip, deflate", "gzip"), ("gzip, br", "br")])
def test_a_versioned_file_is_compressed_and_kept_for_good(site, accepted, encoding):
    response = httpx.get(site.url + static(NAME), headers={"Accept-Encoding": accepted})
    assert response.content == Path(finders.find(NAME)).read_bytes()
    assert response.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert response.headers["Content-Encoding"] == encoding
    assert "immutable" in response.headers["Cache-Control"]


def test_a_font_is_served_as_one_and_kept_for_good(site):
    response = httpx.get(site.url + static("fonts/bricolage-text.woff2"))
    assert (response.headers["Content-Type"], response.content[:4]) == ("font/woff2", b"wOF2")
    assert "immutable" in response.headers["Cache-Control"]


def test_a_client_without_gzip_gets_plain_text(site):
    response = httpx.get(site.url + static(NAME), headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in response.headers
    assert response.content == Path(finders.find(NAME)).read_bytes()


@pytest.mark.parametrize("folder", ["/static", "/static/0123456789ab"])
def test_any_other_version_is_served_but_checked_each_time(site, folder):
    url = f"{site.url}{folder}/{NAME}"
    first = httpx.get(url)
    assert (first.status_code, first.headers["Cache-Control"]) == (200, "no-cache")
    assert httpx.get(url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    "name", ["", "js", "js/none.js", "%2e%2e/%2e%2e/config/settings.py", "%00"]
)
def test_nothing_else_is_served(site, name):
    assert httpx.get(f"{site.url}/static/{name}").status_code == 404
