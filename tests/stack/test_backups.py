"""`fewest backup` and `fewest restore`, as real commands on both storages."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import httpx
import psycopg
import pytest
import redis

from stack.site import CHECKOUT, FEWEST, Web, environment
from stack.storage import PgBouncer
from tests.backups.filling import filled
from tests.stack.support import PATIENCE_SECONDS, count, fewest, or_skip, rows
from tests.stack.visitor import Visitor
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient
from tests.upgrade import FIXTURES

pytestmark = pytest.mark.migrated

KEPT_BACKUPS = CHECKOUT / "tests" / "backups" / "fixtures"
LAST_MIGRATION = "django_migrations WHERE app = 'admin' AND name LIKE '0003%'"


@pytest.fixture(params=["sqlite", "postgres behind pgbouncer"])
def sites(request, tmp_path):
    """The settings of a site with a generated key, and of an empty one on another machine."""
    if request.param == "sqlite":
        first = request.getfixturevalue("on_sqlite") | {"FEWEST_SECRET_KEY": ""}
        yield first, first | {"FEWEST_DATA_DIR": str(tmp_path / "second")}
        return
    first = request.getfixturevalue("on_postgres") | {"FEWEST_SECRET_KEY": ""}
    postgres = request.getfixturevalue("postgres")
    with or_skip(), PgBouncer(postgres) as pooler:
        yield (
            first | {"DATABASE_URL": pooler.url_for(first["DATABASE_URL"])},
            first
            | {
                "DATABASE_URL": pooler.url_for(postgres.new_database()),
                "FEWEST_DATA_DIR": str(tmp_path / "second"),
            },
        )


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


def test_a_site_comes_back_whole_on_another_machine(sites, tmp_path):
    first, second = sites
    token, open_run = filled(first)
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
        alice = Api(web.url, token)
        assert alice.get("/leaderboards/tower/all-time/me").json()["points"] == 4 + 7
        with RunClient(alice, open_run) as socket:
            assert socket.solve_next()["number"] == 2
        assert Api(web.url).sign_up("Newcomer").start("tower", "practice")["phase"] == "ready"
    assert rows(second, f"SELECT id FROM games_token WHERE id >= {last_id}") == [(last_id + 1,)]

    assert "Add --replace" in refusal(second, "restore", early)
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


def test_an_sqlite_backup_goes_into_postgresql_and_an_unfit_one_changes_nothing(
    on_sqlite, on_postgres, tmp_path
):
    with closing(connect(on_sqlite)) as database, database:
        database.execute("INSERT INTO auth_group VALUES (77, 'Teachers')")
    piped(on_postgres, "restore", "-", given=piped(on_sqlite, "backup", "-"))
    assert rows(on_postgres, "SELECT name FROM auth_group WHERE id = 77") == [("Teachers",)]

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
    done = fewest(on_postgres, "restore", KEPT_BACKUPS / "1-postgresql.zip")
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
