from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.db import IntegrityError, OperationalError, connection

from config.sqlite.base import DatabaseWrapper


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    def connect(timeout):
        options = {"timeout": timeout, "transaction_mode": "IMMEDIATE"}
        own = {"NAME": tmp_path / "turns.sqlite3", "OPTIONS": options}
        return closing(DatabaseWrapper(connection.settings_dict | own, "turns"))

    with django_db_blocker.unblock():
        with connect(1) as database:
            run(database, "CREATE TABLE counts (n INTEGER UNIQUE)")
        yield connect


def run(database, sql):
    with database.cursor() as cursor:
        return cursor.execute(sql).fetchall()


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_writer_waits_for_a_transaction_however_it_ends_and_a_reader_never(connect, ending):
    with connect(1) as first, connect(0.05) as second:
        run(first, "BEGIN IMMEDIATE")
        assert run(second, "SELECT COUNT(*) FROM counts") == [(0,)]
        with pytest.raises(OperationalError, match="locked"):
            run(second, "INSERT INTO counts VALUES (1)")

        getattr(first, ending)()

        assert run(second, "INSERT INTO counts VALUES (1) RETURNING n") == [(1,)]


def test_a_crowd_of_writers_all_get_their_turn_after_failures_too(connect):
    def write(number):
        with connect(30) as database, suppress(IntegrityError):
            run(database, f"INSERT INTO counts VALUES ({number // 2})")

    with ThreadPoolExecutor(16) as threads:
        list(threads.map(write, range(100)))

    with connect(1) as database:
        assert run(database, "SELECT COUNT(*) FROM counts") == [(50,)]
