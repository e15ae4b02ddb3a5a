import socket
from pathlib import Path

import pytest

from stack.process import free_port
from stack.site import Web
from tests.stack.support import PATIENCE_SECONDS, at_once, count, fewest, metrics
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient


def complaint(settings, *arguments):
    done = fewest(settings, *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("serve --workers 2", "Several web processes need REDIS_URL"),
        ("serve --workers 0", "--workers must be 1 or more"),
        ("serve --port 70000", "--port must be from 0 to 65535"),
        ("worker", "A worker needs REDIS_URL"),
        ("runserver here", "Give a port"),
        ("changepassword nobody", "does not exist"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(on_sqlite, arguments, reason):
    assert reason in complaint(on_sqlite, *arguments.split())


def test_a_busy_port_is_named(on_sqlite):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = str(squatter.getsockname()[1])
        assert f"Port {port} is in use" in complaint(on_sqlite, "serve", "--port", port)


def test_a_database_that_is_away_is_named_without_its_password(on_sqlite):
    settings = {**on_sqlite, "DATABASE_URL": f"postgres://me:hush@127.0.0.1:{free_port()}/fewest"}
    message = complaint(settings, "serve", "--port", "0")
    assert "DATABASE_URL" in message
    assert "hush" not in message


def test_without_redis_the_web_process_keeps_the_schedule(on_sqlite):
    with Web(on_sqlite) as web:
        assert web.log.startswith(f"Fewest is at {web.url}/\n")
        assert Api(web.url).get("/healthz").status_code == 200
        tidied = 'fewest_task_age_seconds{task="tidy_up"}'
        eventually(lambda: metrics(web)[tidied] < float("inf"), PATIENCE_SECONDS)
        assert count(on_sqlite, "games_day") == 2 * 8
        assert count(on_sqlite, "games_puzzleset WHERE purpose = 'spare'") > 0
        web.stop()
        assert web.child.returncode == 0
        assert "WARNING" not in web.log


def test_the_host_is_told_where_the_data_is_and_nobody_else_can_read_it(on_sqlite):
    folder = Path(on_sqlite["FEWEST_DATA_DIR"])
    folder.mkdir(0o755)
    with Web(on_sqlite) as web:
        assert f"Its data is in {folder.resolve()}\n" in web.log
        assert {file.stat().st_mode & 0o077 for file in folder.glob("fewest.sqlite3*")} == {0}


def test_djangos_own_commands_give_a_site_that_can_be_played(on_sqlite):
    assert fewest(on_sqlite, "collectstatic", "--noinput").returncode == 0
    web = Web(on_sqlite)
    web.command = lambda: [*web.program, "runserver", f"127.0.0.1:{web.port}"]
    with web:
        guest = Api(web.url).guest()
        with RunClient(guest, guest.start("tower")["id"]) as run:
            assert run.solve_next()["score"] == 2


@pytest.mark.migrated
def test_several_processes_share_a_port_and_their_metrics_and_end_together(on_postgres):
    def play(_):
        guest = Api(web.url).guest()
        socket = RunClient(guest, guest.start("tower")["id"])
        socket.solve_next()
        return socket

    with Web(on_postgres, "--workers", "2") as web:
        sockets = at_once(play, range(20))
        totals = at_once(lambda _: metrics(web), range(6))
        assert {(each["fewest_moves_total"], each["fewest_sockets"]) for each in totals} == {
            (40, 20)
        }
        assert totals[0]["fewest_commit_seconds_count"] > 0
        assert "No worker" in complaint(on_postgres, "worker", "--check")
        web.child.kill()  # The supervisor alone.
        for each in sockets:
            with each:
                assert each.close_code() == 1012
