"""`fewest dev` as a real process, on a copy of the source that the tests are free to break."""

import os
import re
import shutil
import signal
import socket
import sys
import time
from contextlib import suppress

import httpx
import psutil
import pytest

from stack.site import CHECKOUT, SiteProcess
from tests.stack.support import PATIENCE_SECONDS, fewest

ROUTES = """
from django.http import HttpResponse
from django.shortcuts import render

urlpatterns[:0] = [
    path("word", lambda request: HttpResponse("first")),
    path("page", lambda request: render(request, "trial.html")),
    path("fault", lambda request: 1 / 0),
    path("api/v1/fault", lambda request: {}["no such key"]),
]
"""


class Dev(SiteProcess):
    def prepare(self):
        self.source = self.folder / "source"
        for package in ("config", "fewest_compat", "frontend", "games", "solvers"):
            shutil.copytree(CHECKOUT / package, self.source / package)
        shutil.copy(CHECKOUT / "manage.py", self.source)
        self.urls = (self.source / "config/urls.py").read_text() + ROUTES
        self.write("config/urls.py", self.urls)

    def command(self):
        return [sys.executable, str(self.source / "manage.py"), "dev", "--port", "0"]

    def is_ready(self):
        return self.starts > 0

    @property
    def starts(self):
        return self.log.count("Fewest is at")

    def write(self, name, text):
        (self.source / name).write_text(text)

    def get(self, path, **headers):
        url = re.search(r"Fewest is at (http://127\.0\.0\.1:\d+)/", self.log)[1]
        return httpx.get(url + path, headers=headers, timeout=PATIENCE_SECONDS)

    def wait_until(self, condition):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            with suppress(httpx.TransportError):
                if condition():
                    return
            time.sleep(0.05)
        pytest.fail(self.log)


@pytest.fixture(scope="module")
def dev():
    with Dev({}) as dev:
        yield dev


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_site_is_served(dev):
    assert dev.get("/").status_code == 200
    assert dev.get("/healthz").json() == {"status": "ok"}


def test_a_template_is_read_afresh(dev):
    starts = dev.starts
    for text in ("one", "two"):
        dev.write("frontend/templates/trial.html", text)
        assert dev.get("/page").text == text
    assert dev.starts == starts


def test_a_script_is_read_afresh_and_never_kept_for_good(dev):
    dev.write("frontend/templates/trial.html", "{% load static %}{% static 'js/new.js' %}")
    url = dev.get("/page").text
    assert dev.get(url).status_code == 404

    dev.write("frontend/static/js/new.js", "// one")
    first = dev.get(url)
    assert (first.text, first.headers["Cache-Control"]) == ("// one", "no-cache")

    dev.write("frontend/static/js/new.js", "// two")
    assert dev.get(url, **{"If-None-Match": first.headers["ETag"]}).text == "// two"

    (dev.source / "frontend/static/js/new.js").unlink()
    assert dev.get(url).status_code == 404


def test_a_new_import_is_preloaded(dev):
    dev.write("frontend/templates/trial.html", "{% load modules %}{% preload_modules 'js/a.js' %}")
    dev.write("frontend/static/js/a.js", "")
    assert "js/ui/dom.js" not in dev.get("/page").text
    dev.write("frontend/static/js/a.js", 'import { find } from "./ui/dom.js";')
    assert "js/ui/dom.js" in dev.get("/page").text


def test_a_page_that_raises_shows_its_traceback_with_its_styles(dev):
    page = dev.get("/fault", Accept="text/html")
    assert page.status_code == 500
    assert "ZeroDivisionError" in page.text
    assert "<style" in page.text
    assert "Content-Security-Policy" not in page.headers
    assert "Content-Security-Policy" in dev.get("/").headers


def test_an_api_error_keeps_its_shape_and_prints_its_traceback_once(dev):
    answer = dev.get("/api/v1/fault")
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
    assert set(answer.json()) == {"code", "message"}
    assert dev.log.count("KeyError: 'no such key'") == 1


def test_a_change_to_python_restarts_the_site_on_the_same_port(dev):
    dev.write("config/urls.py", dev.urls.replace('"first"', '"second"'))
    dev.wait_until(lambda: dev.get("/word").text == "second")


def test_a_new_static_folder_is_found(dev):
    (dev.source / "games/audit/static").mkdir()
    dev.write("games/audit/static/trial.css", "p {}")
    dev.wait_until(lambda: dev.get("/static/trial.css").text == "p {}")


@pytest.mark.parametrize("name", ["config/urls.py", "config/settings.py"])
def test_fixing_a_syntax_error_brings_the_site_back(dev, name):
    sound, seen = (dev.source / name).read_text(), len(dev.log)
    dev.write(name, "def broken(:\n")
    dev.wait_until(lambda: "SyntaxError" in dev.log[seen:])

    dev.write(name, sound)

    dev.wait_until(lambda: "Fewest is at" in dev.log[seen:])
    assert dev.get("/").status_code == 200


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(ending):
    with Dev({}) as dev:
        family = psutil.Process(dev.child.pid).children(recursive=True)
        assert family

        os.killpg(dev.child.pid, ending)  # A terminal sends Ctrl-C to the whole group.

        status = dev.child.wait(PATIENCE_SECONDS)
        dev.wait_until(lambda: all(map(has_ended, family)))
        if ending == signal.SIGINT:
            assert status == 0
            assert "Traceback" not in dev.log


def test_a_port_in_use_ends_the_command(on_sqlite):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = fewest(on_sqlite, "dev", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 1
    assert "is in use" in done.stderr
