"""Writes this release's fixture: `.venv/bin/python -m tests.upgrade.write`.

Run it in a clean checkout of the release, and commit the new folder, which is named after that
commit. A released fixture is never written again: it stands for the sites of that release.
"""

import json
import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import django
import time_machine
from django.test import Client

from tests.upgrade import FIXTURES, SECRET_KEY
from tests.upgrade.names import listed_names
from tests.upgrade.postgres import dump_on_postgres
from tests.upgrade.schema import listed_promises


def main():
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    with tempfile.TemporaryDirectory() as data_dir:
        _set_up_django(data_dir)
        files = _live_and_record(Path(data_dir) / "fewest.sqlite3")
    folder = FIXTURES / commit
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    print(f"Wrote {folder}.")


def _set_up_django(data_dir):
    """The site's own settings and defaults, pointed away from any real site."""
    for name in list(os.environ):
        if name.startswith("FEWEST_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        FEWEST_DATA_DIR=data_dir,
        FEWEST_SECRET_KEY=SECRET_KEY,
        FEWEST_ALLOWED_HOSTS="testserver",
        FEWEST_RATE_LIMITS="0",
    )
    django.setup()


def _live_and_record(database):
    # These import models, which have to wait for the settings.
    from games.management.migrating import migrate
    from tests.upgrade.history import SATURDAY, History
    from tests.upgrade.recording import give_credentials, record

    with time_machine.travel(SATURDAY) as clock:
        migrate()
        history = History(clock)
        sessions = give_credentials(history)
        with closing(sqlite3.connect(database)) as stored:
            dump = list(stored.iterdump())
        on_postgres = dump_on_postgres(database)
        facts, answers = record(history, sessions)
    return {
        "site.sql": dump,
        "postgres.sql": on_postgres,
        "names.txt": list(listed_names()),
        "schema.txt": list(listed_promises(Client().get("/api/v1/schema").json())),
        "facts.json": [json.dumps(facts, ensure_ascii=False, indent=1)],
        "answers.jsonl": [
            json.dumps(answer, ensure_ascii=False, separators=(",", ":")) for answer in answers
        ],
    }


if __name__ == "__main__":
    main()
