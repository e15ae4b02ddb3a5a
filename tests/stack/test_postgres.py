"""PostgreSQL as hosts have it: behind PgBouncer in transaction mode, or at its connection cap."""

import json
import subprocess
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from stack.site import FEWEST, Web, Worker, environment
from stack.storage import PgBouncer, Postgres
from tests.stack.support import PATIENCE_SECONDS, at_once, count, inside, or_skip, rows, together
from tests.stack.visitor import Visitor
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient

LOCKS = "pg_locks WHERE locktype = 'advisory'"
SITES = "pg_stat_activity WHERE usename = 'site'"


@pytest.fixture(scope="module")
def postgres():
    with or_skip(), Postgres(durable=False) as server:
        yield server


@contextmanager
def pooled(postgres, direct, size, zone="Asia/Tokyo", **more):
    """The site's settings, by way of a pool that gives each transaction the next session."""
    url = direct["DATABASE_URL"]
    with psycopg.connect(url) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET timezone = '{zone}'")
    options = {"default_pool_size": size, "server_round_robin": 1, **more}
    with or_skip(), PgBouncer(postgres, **options) as bouncer:
        with ExitStack() as sessions:
            for _ in range(size):
                sessions.enter_context(psycopg.connect(bouncer.url_for(url))).execute("SELECT 1")
        yield {**direct, "DATABASE_URL": bouncer.url_for(url)}


@contextmanager
def migrating(settings):
    with subprocess.Popen(
        [*FEWEST, "migrate", "--verbosity", "0", "--skip-checks"],
        env=environment(settings),
        stderr=subprocess.PIPE,
        text=True,
    ) as migrator:
        try:
            yield migrator
        finally:
            migrator.kill()


def test_processes_that_start_together_after_a_killed_migrator_migrate_once(postgres, on_postgres):
    with pooled(postgres, on_postgres, size=2) as settings:
        with migrating(settings):
            tables = "pg_locks WHERE mode = 'AccessExclusiveLock'"
            eventually(lambda: count(on_postgres, tables) > 20, PATIENCE_SECONDS)
        assert count(on_postgres, "pg_tables WHERE schemaname = 'public'") == 0

        with together(Web(settings), Worker(settings)) as (web, worker):
            assert count(on_postgres, LOCKS) == 0
            times = "SELECT DISTINCT count(*) FROM django_migrations GROUP BY app, name"
            assert rows(on_postgres, times) == [(1,)]
            with Visitor(web.url, web.port) as visitor:
                visitor.sign_up("Alice")
                assert visitor.play_daily()["score"] == 2
                assert visitor.get("/api/v1/leaderboards/tower/today/me").json()["rank"] == 1
                assert "Alice" in json.dumps(visitor.get("/account/data").json())
                assert visitor.get("/healthz").status_code == 200
            assert "Traceback" not in web.log + worker.log


@pytest.mark.migrated
def test_no_query_counts_on_the_session_of_the_one_before(postgres, on_postgres):
    with pooled(postgres, on_postgres, size=3) as settings:
        assert inside(settings, "across_sessions") == {
            "zones": ["UTC"],
            "choices": 3,
            "cursors in a transaction": 1,
            "left behind": [0],
        }


@pytest.mark.migrated
def test_a_start_outwaits_whoever_has_the_only_server_connection(postgres, on_postgres):
    with (
        pooled(postgres, on_postgres, size=1, zone="UTC", query_wait_timeout=1) as settings,
        psycopg.connect(settings["DATABASE_URL"]) as other,
    ):
        other.execute("SELECT 1")
        with migrating(settings) as migrator:
            assert any("Waiting" in line for line in migrator.stderr)
            other.commit()
            assert migrator.wait(PATIENCE_SECONDS) == 0


@pytest.mark.migrated
def test_a_small_pool_serves_a_crowd_and_outlives_a_dropped_connection_at_the_cap(on_postgres):
    url = on_postgres["DATABASE_URL"]
    with ExitStack() as stack:
        owner = stack.enter_context(psycopg.connect(url, autocommit=True))
        # The cap on a role binds no superuser, so the site gets an ordinary one.
        owner.execute("CREATE ROLE site LOGIN PASSWORD 'site'")
        owner.execute("GRANT pg_read_all_data, pg_write_all_data TO site")
        settings = {
            **on_postgres,
            "DATABASE_URL": f"postgres://site:site@{url.partition('@')[2]}",
            "FEWEST_DATABASE_POOL_SIZE": "5",
        }
        guest = Api(stack.enter_context(Web(settings)).url).guest()
        socket = stack.enter_context(RunClient(guest, guest.start("die")["id"]))
        socket.solve_next()

        def crowd():
            return set(at_once(lambda _: guest.get("/me").status_code, range(30)))

        def sessions():
            return [
                pid for (pid,) in owner.execute(f"SELECT pid FROM {SITES} ORDER BY query_start")
            ]

        assert eventually(lambda: crowd() == {200} and len(sessions()) >= 5)
        assert len(sessions()) == 5

        owner.execute("ALTER ROLE site CONNECTION LIMIT 1")
        for dropped in (sessions()[-1], sessions()[0]):  # A request's, and then the writer's.
            owner.execute("SELECT pg_terminate_backend(%s, 10000)", [dropped])
            assert crowd() == {200}
            socket.solve_next()
            assert guest.get("/healthz").status_code == 200
        assert len(sessions()) == 3
