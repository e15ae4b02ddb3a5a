import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

import pytest

from games.backups.errors import BackupError
from games.backups.manifest import MANIFEST
from games.backups.reading import opened

KEPT = Path(__file__).parent / "fixtures"
WHOLE = (KEPT / "1-sqlite.zip").read_bytes()
with ZipFile(KEPT / "1-sqlite.zip") as _archive:
    DATABASE = _archive.read("fewest.sqlite3")


@pytest.fixture
def read(tmp_path):
    """All that would be restored from these bytes."""

    def read(content):
        (file := tmp_path / "given").write_bytes(content)
        with opened(file, Path(mkdtemp(dir=tmp_path))) as backup:
            return backup.secret_key, backup.contents, backup.database.read_bytes()

    return read


def with_manifest(tmp_path, **changes):
    with ZipFile(KEPT / "1-sqlite.zip") as source, ZipFile(tmp_path / "new.zip", "w") as copy:
        for name in set(source.namelist()) - {MANIFEST}:
            copy.writestr(name, source.read(name))
        if changes:
            copy.writestr(MANIFEST, json.dumps(json.loads(source.read(MANIFEST)) | changes))
    return (tmp_path / "new.zip").read_bytes()


def after(tmp_path, statement):
    (file := tmp_path / "changed.sqlite3").write_bytes(DATABASE)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(statement)
    return file.read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"name,score\nAlice,3\n", "not a Fewest backup"),
        (b"PGDMP\x01\x0e", "pg_restore"),
        (WHOLE[:-1], "damaged or cut short"),
        (WHOLE[: len(WHOLE) // 2], "damaged or cut short"),
        (WHOLE.replace(b"\n", b"\r\n"), "damaged or cut short"),
        (DATABASE[:-1], "damaged or cut short"),
        (DATABASE[:-4096], "damaged or cut short"),
        (DATABASE[:8192] + bytes(4096) + DATABASE[12288:], "damaged or cut short"),
    ],
    ids=lambda value: len(value),
)
def test_a_file_that_is_no_whole_backup_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(BackupError, match=cause):
        read(content)


def test_a_wrong_byte_is_refused_unless_it_changes_nothing(read):
    right = read(WHOLE)
    for place in [*range(0, len(WHOLE), 997), *range(len(WHOLE) - 210, len(WHOLE), 5)]:
        changed = bytearray(WHOLE)
        changed[place] ^= 0x81
        with suppress(BackupError):
            assert read(changed) == right, place


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "not a whole one"),
        ({"version": 2, "storage": {"of": "a new kind"}}, "newer release"),
        ({"migrations": [["games", "9999_later"]]}, "newer release"),
        ({"storage": "postgresql", "tables": {"a": {"columns": [], "last_ids": {}}}}, "damaged"),
        ({"storage": "postgresql", "tables": {}}, "lacks the table"),
    ],
)
def test_the_manifest_must_fit(read, tmp_path, changes, cause):
    with pytest.raises(BackupError, match=cause):
        read(with_manifest(tmp_path, **changes))


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DROP TABLE django_migrations", "not a Fewest site's"),
        ("DROP TABLE games_run", "lacks the table games_run"),
        ("INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '')", "newer release"),
    ],
)
def test_a_bare_database_must_be_one_that_this_release_knows(read, tmp_path, statement, cause):
    with pytest.raises(BackupError, match=cause):
        read(after(tmp_path, statement))


def test_a_database_from_a_copied_folder_brings_its_latest_commits(tmp_path):
    (file := tmp_path / "fewest.sqlite3").write_bytes(DATABASE)
    with closing(sqlite3.connect(file)) as running:
        running.executescript("PRAGMA journal_mode=WAL; UPDATE games_player SET email = 'new'")
        with (
            opened(file, Path(mkdtemp(dir=tmp_path))) as backup,
            closing(sqlite3.connect(backup.database)) as copy,
        ):
            assert copy.execute("SELECT DISTINCT email FROM games_player").fetchall() == [("new",)]
