"""Reaching into a site that runs in other processes."""

import json
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest

from stack.process import NotInstalledError, Process, find_program
from stack.site import CHECKOUT, FEWEST, environment

SECRET = "a secret that every process of the site under test shares"
PATIENCE_SECONDS = 120


@contextmanager
def or_skip():
    try:
        yield
    except NotInstalledError as error:
        pytest.skip(str(error))


def program(name):
    with or_skip():
        return find_program(name, Path("/usr/sbin"))


def self_signed(folder, names="IP:127.0.0.1"):
    """Writes a certificate for those names, and its key. Gives the two paths."""
    certificate, key = folder / "cert.pem", folder / "key.pem"
    flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    more = ["-addext", f"subjectAltName={names}", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *flags.split(), *more], check=True, capture_output=True)
    return certificate, key


def at_once(function, items):
    """The function's result for each item, with a thread each."""
    items = list(items)
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(function, items))


@contextmanager
def together(*processes):
    """Start them at the same moment, as Compose does."""
    with ExitStack() as running:
        yield at_once(running.enter_context, processes)
        at_once(Process.stop, processes)


def fewest(settings, *arguments):
    return subprocess.run(
        [*FEWEST, *arguments],
        env=environment(settings),
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS * 2,
    )


def inside(settings, function, *arguments):
    """Call a function of `tests.stack.inside` in a process with the site's settings."""
    code = (
        "import json; from tests.stack import inside;"
        f"print(json.dumps(inside.{function}(*{arguments!r})))"
    )
    done = fewest(settings, "shell", "--verbosity", "0", "--command", code)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rows(settings, query):
    """What is really stored, read with none of the site's code."""
    if "DATABASE_URL" in settings:
        connection = psycopg.connect(settings["DATABASE_URL"])
    else:
        connection = sqlite3.connect(Path(settings["FEWEST_DATA_DIR"]) / "fewest.sqlite3")
    with closing(connection):
        return connection.execute(query).fetchall()


def count(settings, source):
    return rows(settings, f"SELECT count(*) FROM {source}")[0][0]


def metrics(web):
    headers = {"Authorization": f"Bearer {SECRET}"}
    text = httpx.get(f"{web.url}/metrics", headers=headers, timeout=PATIENCE_SECONDS).text
    samples = [line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#")]
    return {name: float(value) for name, value in samples}
