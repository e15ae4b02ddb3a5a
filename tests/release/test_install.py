"""An installed Fewest serves from an empty folder, with nothing of the checkout in reach."""

import re
import subprocess
import sys
import venv

import httpx
import pytest

from stack.site import CHECKOUT, Web


def pip(*arguments, cwd):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True, cwd=cwd)


def from_a_wheel(folder):
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, folder / "clone"], check=True)
    pip("wheel", "--no-deps", "./clone", cwd=folder)
    return next(folder.glob("fewest-*.whl"))


def from_git(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder)
    return folder / "bin"


@pytest.mark.xdist_group("install")  # On one worker, the second finds the dependencies installed.
@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_the_installed_command_serves_pages_and_their_files(source, scripts, tmp_path):
    in_venv = ("--python", scripts / "python")
    pip(*in_venv, "uninstall", "--yes", "fewest", cwd=tmp_path)
    pinned = ("--constraint", CHECKOUT / "constraints.txt")
    pip(*in_venv, "install", "--no-compile", *pinned, source(tmp_path), cwd=tmp_path)
    web = Web({})
    web.program = (str(scripts / "fewest"),)

    with web, httpx.Client(base_url=web.url, follow_redirects=True, timeout=60) as browser:
        pages = [browser.get(path) for path in ("/", "/leaderboards", "/admin/login/", "/docs/api")]
        files = {path for page in pages for path in re.findall(r'"(/static/[^"]+)"', page.text)}
        files |= {"/static/js/boards/index.js", "/static/pictures/figures.ttf"}

        assert [page.status_code for page in pages] == [200] * 4
        assert len(files) > 5
        assert {browser.get(path).status_code for path in files} == {200}
        german = browser.get("/", headers={"Accept-Language": "de"})
        assert "Zum Inhalt" in german.text
        assert "Kopiert" in browser.get("/language/de.js").text
        assert browser.post("/api/v1/guests").status_code == 201
