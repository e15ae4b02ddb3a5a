"""What the commands refuse, and what a restore that fails leaves. tests/stack has the rest."""

from zipfile import ZipFile

import pytest
from django.conf import settings as live_settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from games.accounts.models import Player
from games.backups import keys, postgres, restoring, schema, sqlite
from tests.backups.test_reading import DATABASE, KEPT
from tests.support.play import account

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's file.")
on_postgres = pytest.mark.skipif(connection.vendor == "sqlite", reason="It needs PostgreSQL.")


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.REDIS_URL = tmp_path, ""
    return tmp_path


@pytest.fixture
def failing_migration(monkeypatch):
    """Lists the secret key that each attempt ran with."""
    seen = []

    def fail(*arguments, **options):
        seen.append(live_settings.SECRET_KEY)
        raise DatabaseError("A migration failed.")

    for module in (restoring, postgres):
        monkeypatch.setattr(module, "call_command", fail)
    return seen


def key_in(backup):
    with ZipFile(backup) as archive:
        return archive.read("secret-key").decode()


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.suffix != ".lock"}


@on_sqlite
def test_there_is_no_backup_of_nothing_nor_over_another_file(folder):
    with pytest.raises(CommandError, match="no site to back up"):
        call_command("backup", folder)
    assert files_in(folder) == {}
    sqlite.site_file().write_bytes(DATABASE)
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", sqlite.site_file())
    assert files_in(folder) == {"fewest.sqlite3": DATABASE}


def test_a_site_with_data_is_replaced_only_when_that_is_asked_for(db, folder, monkeypatch):
    monkeypatch.setattr(postgres, "is_in_use", lambda: False)  # It would watch the idle pool.
    sqlite.site_file().write_bytes(DATABASE)
    account("Alice")
    with pytest.raises(CommandError, match=r"Nothing was restored.*Add --replace"):
        call_command("restore", KEPT / "1-sqlite.zip")
    assert files_in(folder) == {"fewest.sqlite3": DATABASE}


@on_sqlite
def test_a_backup_of_postgresql_cannot_go_into_sqlite():
    with pytest.raises(CommandError, match=r"Nothing was restored.*cannot go into SQLite"):
        call_command("restore", KEPT / "1-postgresql.zip")


@on_sqlite
def test_a_migration_has_the_backups_key_and_its_failure_leaves_sqlite_as_it_was(
    folder, failing_migration
):
    sqlite.site_file().write_bytes(DATABASE)
    keys.key_file().write_text(own := live_settings.SECRET_KEY)
    before = files_in(folder)
    with pytest.raises(CommandError, match=r"Nothing was restored\. A migration failed"):
        call_command("restore", "--replace", KEPT / "1-sqlite.zip")
    assert failing_migration == [key_in(KEPT / "1-sqlite.zip")]
    assert (files_in(folder), live_settings.SECRET_KEY) == (before, own)


@on_postgres
def test_a_migration_has_the_backups_key_and_its_failure_leaves_postgresql_as_it_was(
    transactional_db, failing_migration, monkeypatch
):
    monkeypatch.setattr(postgres, "is_in_use", lambda: False)  # It would watch the idle pool.
    assert not postgres.has_data()
    account("Onlyhere")
    with pytest.raises(CommandError, match=r"Nothing was restored\. A migration failed"):
        call_command("restore", "--replace", KEPT / "1-postgresql.zip")
    assert failing_migration == [key_in(KEPT / "1-postgresql.zip")]
    assert [player.name for player in Player.objects.all()] == ["Onlyhere"]
    assert schema.applied_migrations() == schema.known_migrations()
    assert not keys.key_file().exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Not a database, but long enough to be read. " * 9, "Cannot read"),
        (DATABASE[:-1], "Cannot read"),
        (b"", "not a database of this release"),
        (DATABASE, "not a database of this release"),
    ],
    ids=["text", "cut", "empty", "older"],
)
def test_only_a_whole_database_of_this_release_is_copied_to_postgresql(folder, content, cause):
    (file := folder / "given").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("copysqlite", file)
