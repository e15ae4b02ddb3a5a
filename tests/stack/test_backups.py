"""`fewest backup`, `restore` and `copysqlite`, as real commands on both storages."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import httpx
import psycopg
import pytest
import redis

from stack.site import CHECKOUT, FEWEST, Web, environment
from stack.storage import PgBouncer, Postgres, Redis
from tests.backups.filling import filled
from tests.stack.support import (
    PATIENCE_SECONDS,
    SECRET,
    count,
    fewest,
    inside,
    or_skip,
    program,
    rows,
)
from tests.stack.visitor import Visitor
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient
from tests.upgrade import FIXTURES

pytestmark = pytest.mark.migrated

KEPT_BACKUPS = CHECKOUT / "tests" / "backups" / "fixtures"
LAST_MIGRATION = "django_migrations WHERE app = 'admin' AND name LIKE '0003%'"


class LivedIn(NamedTuple):
    folder: Path
    token: str
    open_run: str
    every_row: dict


@pytest.fixture(scope="module")
def postgres():
    with or_skip(), Postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="module")
def lived_in(_sqlite_tables, tmp_path_factory):
    """An SQLite site with some history, which each test copies."""
    folder = shutil.copytree(_sqlite_tables, tmp_path_factory.mktemp("lived") / "data")
    return LivedIn(folder, *filled(site_in(folder)))


@pytest.fixture(scope="module")
def moved(lived_in, postgres, tmp_path_factory):
    """That site's URL, once `copysqlite` and then PostgreSQL's own programs have moved it."""
    folder = tmp_path_factory.mktemp("moved")
    empty, url = postgres.new_database(), postgres.new_database()
    piped(site_in(folder, DATABASE_URL=empty), "copysqlite", lived_in.folder / "fewest.sqlite3")
    for tool, *flags in (
        ["pg_dump", "--format=custom", "--file=fewest.dump", empty],
        ["pg_restore", "--no-owner", f"--dbname={url}", "fewest.dump"],
    ):
        subprocess.run([postgres.programs / tool, *flags], cwd=folder, check=True)
    return url


@pytest.fixture
def on_postgres(moved, postgres, tmp_path):
    return site_in(tmp_path, DATABASE_URL=postgres.new_database(moved))


@pytest.fixture(params=["sqlite", "postgres behind pgbouncer"])
def sites(request, lived_in, tmp_path):
    """The settings of a site with a generated key, and of an empty one on another machine."""
    first, second = (site_in(tmp_path / name) for name in ("first", "second"))
    if request.param == "sqlite":
        shutil.copytree(lived_in.folder, first["FEWEST_DATA_DIR"])
        yield first, second
        return
    postgres, moved = request.getfixturevalue("postgres"), request.getfixturevalue("moved")
    with or_skip(), PgBouncer(postgres) as pooler, Redis() as store:
        for site, database in ((first, moved), (second, None)):
            site["DATABASE_URL"] = pooler.url_for(postgres.new_database(database))
            site["REDIS_URL"] = store.url
        yield first, second


def site_in(folder, **more):
    return {"FEWEST_DATA_DIR": str(folder), "FEWEST_HOLD_SUSPECT_RUNS": "0", **more}


def piped(settings, *arguments, given=b""):
    done = subprocess.run(
        [*FEWEST, *arguments],
        env=environment(settings),
        cwd=CHECKOUT,
        input=given,
        capture_output=True,
        timeout=PATIENCE_SECONDS * 2,
    )
    assert (done.returncode, done.stderr.decode()) == (0, ""), done.stderr.decode()
    return done.stdout


def refusal(settings, *arguments):
    done = fewest(settings, *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def connect(settings):
    if "DATABASE_URL" in settings:
        return psycopg.connect(settings["DATABASE_URL"])
    return sqlite3.connect(Path(settings["FEWEST_DATA_DIR"]) / "fewest.sqlite3")


def every_table(settings):
    if "DATABASE_URL" in settings:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    with closing(connect(settings)) as connection:
        names = {name for (name,) in connection.execute(listing)} - {"django_migrations"}
        return {
            name: sorted(map(repr, connection.execute(f"SELECT * FROM {name}"))) for name in names
        }


def test_a_site_comes_back_whole_on_another_machine(sites, lived_in, tmp_path):
    first, second = sites
    early = tmp_path / "early.zip"
    with Web(first) as web, Visitor(web.url, web.port) as browser:
        browser.sign_up("Bob")
        assert fewest(first, "backup", early).returncode == 0
        assert "The site is running" in refusal(first, "restore", "--replace", early)
        if "DATABASE_URL" not in first:
            copies = Path(first["FEWEST_DATA_DIR"]) / "backups"
            eventually(lambda: list(copies.glob("daily-*.sqlite3")), PATIENCE_SECONDS)
        late = Api(web.url).sign_up("Latecomer")
        assert late.get("/leaderboards/tower/all-time").status_code == 200
    [(last_id,)] = rows(first, "SELECT max(id) FROM games_token")
    assert early.stat().st_mode & 0o077 == 0
    with closing(connect(first)) as database:
        database.execute("DELETE FROM games_token WHERE id = (SELECT max(id) FROM games_token)")
        database.commit()

    piped(second, "restore", "-", given=piped(first, "backup", "-"))
    assert every_table(second) == (before := every_table(first))
    assert before["mfa_authenticator"]
    with Web(second) as web:
        me = httpx.get(f"{web.url}/api/v1/me", cookies=dict(browser.cookies))
        assert me.json()["name"] == "Bob"
        alice = Api(web.url, lived_in.token)
        assert alice.get("/leaderboards/tower/all-time/me").json()["points"] == 4 + 7
        with RunClient(alice, lived_in.open_run) as socket:
            assert socket.solve_next()["number"] == 2
        assert Api(web.url).sign_in("Alice").get("/me").json()["name"] == "Alice"
        assert Api(web.url).sign_up("Newcomer").start("tower", "practice")["phase"] == "ready"
    newer = rows(second, f"SELECT id FROM games_token WHERE id >= {last_id} ORDER BY id")
    assert newer == [(last_id + 1,), (last_id + 2,)]

    if url := second.get("REDIS_URL"):
        store = redis.Redis.from_url(url)
        store.set("another program's", 1)
        assert store.keys("ranks:*")
        assert store.keys(":1:*")
    said = piped(second, "restore", "--replace", early).decode()
    names = {name for (name,) in rows(second, "SELECT name FROM games_player")}
    assert names & {"Bob", "Latecomer", "Newcomer"} == {"Bob"}
    if url:
        assert store.keys() == [b"another program's"]
    piped(second, "restore", "--replace", re.search("replaced is in (.*)", said)[1])
    assert count(second, "games_player WHERE name = 'Newcomer'") == 1


def test_a_site_moves_from_sqlite_to_postgresql_and_survives_its_dump(lived_in, on_postgres):
    file = lived_in.folder / "fewest.sqlite3"
    assert "already has players" in refusal(on_postgres, "copysqlite", file)
    assert inside(on_postgres, "every_row") == lived_in.every_row


def test_an_sqlite_backup_goes_into_postgresql_and_an_unfit_one_changes_nothing(
    on_sqlite, on_postgres, tmp_path
):
    with closing(connect(on_sqlite)) as database, database:
        database.execute("INSERT INTO auth_group VALUES (77, 'Teachers')")
    site = on_postgres | {"FEWEST_SECRET_KEY": SECRET}
    piped(site, "restore", "--replace", "-", given=piped(on_sqlite, "backup", "-"))
    groups = "SELECT id, name FROM auth_group ORDER BY id"
    assert rows(on_postgres, groups) == rows(on_sqlite, groups)
    assert count(on_postgres, "auth_group WHERE id = 77") == 1
    assert count(on_postgres, "games_run") == 0

    kept = KEPT_BACKUPS / "1-postgresql.zip"
    # It passes every checksum, so only PostgreSQL can refuse it, once the tables are dropped.
    before, unfit = every_table(on_postgres), tmp_path / "unfit.zip"
    with ZipFile(kept) as source, ZipFile(unfit, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, b"" if name == "tables/games_player.copy" else source.read(name))
    refused = refusal(on_postgres, "restore", "--replace", unfit)
    assert "Nothing was restored" in refused
    assert "foreign key" in refused
    assert every_table(on_postgres) == before


def test_a_backup_in_the_first_format_of_an_older_schema_is_restored_and_migrated(on_postgres):
    migrations = count(on_postgres, "django_migrations")
    site = on_postgres | {"FEWEST_SECRET_KEY": SECRET}
    done = fewest(site, "restore", "--replace", KEPT_BACKUPS / "1-postgresql.zip")
    assert done.returncode == 0, done.stderr
    [warning] = done.stderr.splitlines()
    assert "Unset FEWEST_SECRET_KEY" in warning
    assert count(on_postgres, "games_device") == 1, "Sessions were read with another key."
    assert count(on_postgres, "django_migrations") == migrations
    with closing(sqlite3.connect(":memory:")) as released:
        released.executescript((FIXTURES / "453be83" / "site.sql").read_text(encoding="utf-8"))
        query = "SELECT id, log FROM games_run"
        assert sorted(rows(on_postgres, query)) == sorted(released.execute(query))


def test_a_migration_is_preceded_by_a_copy_that_can_rescue_a_ruined_site(on_sqlite):
    folder = Path(on_sqlite["FEWEST_DATA_DIR"])
    assert not (folder / "backups").exists(), "An empty database was copied."
    with closing(connect(on_sqlite)) as database, database:
        database.execute(f"DELETE FROM {LAST_MIGRATION}")
    done = fewest(on_sqlite, "migrate")
    [copy] = folder.glob("backups/before-migration-*-admin.0003_*.sqlite3")
    assert str(copy) in done.stderr
    with closing(sqlite3.connect(copy)) as copied:
        assert not copied.execute(f"SELECT * FROM {LAST_MIGRATION}").fetchall()
    ruin = b"Not a database any more. " * 999
    (folder / "fewest.sqlite3").write_bytes(ruin)

    assert fewest(on_sqlite, "restore", "--replace", copy).returncode == 0
    assert count(on_sqlite, LAST_MIGRATION) == 1
    assert [file.read_bytes() for file in folder.glob("backups/replaced-*.sqlite3")] == [ruin]


def test_a_backup_of_a_running_sqlite_site_restores_it(on_sqlite, tmp_path):
    program("sqlite3")
    backup, restored = tmp_path / "backup.sqlite3", tmp_path / "restored"
    with Web(on_sqlite) as web:
        token = Api(web.url).sign_up("Alice").token
        assert fewest(on_sqlite, "dbshell", "--", f".backup {backup}").returncode == 0
    restored.mkdir()
    shutil.copy(backup, restored / "fewest.sqlite3")
    with Web({**on_sqlite, "FEWEST_DATA_DIR": str(restored)}) as web:
        assert Api(web.url, token).get("/me").json()["name"] == "Alice"
