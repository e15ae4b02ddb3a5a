import shutil
import subprocess

import pytest

from stack.site import Web
from stack.storage import Redis
from tests.backups.filling import filled
from tests.stack.support import fewest, inside, or_skip, program
from tests.support.api import Api
from tests.support.sockets import RunClient

pytestmark = pytest.mark.migrated


@pytest.fixture
def on_postgres(on_sqlite, postgres, tmp_path):
    """Unlike the SQLite site, it has no tables yet."""
    with or_skip(), Redis() as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        yield on_sqlite | urls | {"FEWEST_DATA_DIR": str(tmp_path)}


def test_a_site_moves_from_sqlite_to_postgresql_and_survives_a_restore(
    on_sqlite, on_postgres, postgres, tmp_path
):
    token, open_run = filled(on_sqlite)
    before = inside(on_sqlite, "every_row")
    file = f"{on_sqlite['FEWEST_DATA_DIR']}/fewest.sqlite3"
    copied = fewest(on_postgres, "copysqlite", file)
    assert copied.returncode == 0, copied.stderr
    assert "already has players" in fewest(on_postgres, "copysqlite", file).stderr

    restored = {**on_postgres, "DATABASE_URL": postgres.new_database()}
    dump = tmp_path / "fewest.dump"
    for tool, *flags in (
        ["pg_dump", "--format=custom", f"--file={dump}", on_postgres["DATABASE_URL"]],
        ["pg_restore", "--no-owner", f"--dbname={restored['DATABASE_URL']}", dump],
    ):
        subprocess.run([postgres.programs / tool, *flags], check=True)
    assert inside(restored, "every_row") == before

    with Web(restored) as web:
        alice = Api(web.url, token)
        assert alice.get("/leaderboards/tower/all-time/me").json()["points"] == 4 + 7
        with RunClient(alice, open_run) as socket:
            assert socket.solve_next()["number"] == 2
        assert Api(web.url).sign_in("Alice").get("/me").json()["name"] == "Alice"
        assert Api(web.url).sign_up("Newcomer").start("tower", "practice")["phase"] == "ready"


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
