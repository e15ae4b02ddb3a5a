import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection

from config.settings import PASSWORD_HASHERS
from tests.upgrade import FIXTURES, SECRET_KEY
from tests.upgrade.postgres import dump_of

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture(scope="module", params=sorted(FIXTURES.glob("*/")), ids=lambda path: path.name)
def release(request):
    """The folder of one release's fixture."""
    return request.param


@pytest.fixture(scope="module")
def migrated(release, tmp_path_factory):
    """That release's SQLite file, after `fewest migrate` on its data folder."""
    file = tmp_path_factory.mktemp("data") / "fewest.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.executescript((release / "site.sql").read_text(encoding="utf-8"))
    settings = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "FEWEST_DATA_DIR": str(file.parent),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    subprocess.run([sys.executable, MANAGE, "migrate"], env={**os.environ, **settings}, check=True)
    return file


def _load_on_postgres(sql):
    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        cursor.execute(sql)
    ContentType.objects.clear_cache()


@cache
def _migrated_on_postgres(release):
    """The SQL of that release's database after migrating, which takes seconds."""
    _load_on_postgres((release / "postgres.sql").read_text(encoding="utf-8"))
    call_command("migrate", verbosity=0)
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"])
    return "\n".join(dump_of(url.geturl()))


@pytest.fixture(params=["upgraded", "moved"] if connection.vendor == "postgresql" else ["upgraded"])
def facts(request, release, migrated, transactional_db, clock, settings):
    """Makes the migrated site the one under test, at the instant when it was written."""
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = SECRET_KEY, PASSWORD_HASHERS
    facts = json.loads((release / "facts.json").read_text(encoding="utf-8"))
    clock.move_to(datetime.fromisoformat(facts["written_at"]))
    if request.param == "moved":
        call_command("copysqlite", migrated)
    elif connection.vendor == "postgresql":
        _load_on_postgres(_migrated_on_postgres(release))
    else:
        connection.ensure_connection()
        with closing(sqlite3.connect(migrated)) as source:
            source.backup(connection.connection)
        ContentType.objects.clear_cache()
    return facts
