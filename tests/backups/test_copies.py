import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations import Migration

from games.backups import files, sqlite
from games.backups.errors import BackupError
from games.backups.receivers import copy_before_migrating
from games.backups.tasks import keep_copies
from games.infra.models import Job
from tests.support.jobs import run_jobs
from tests.support.play import account

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is copied.")


@pytest.fixture
def kept(transactional_db, clock, settings, tmp_path):
    """Makes the tests' database the site's own. Runs the task, and names what is then kept."""
    settings.DATA_DIR = tmp_path
    sqlite.site_file().symlink_to(connection.settings_dict["NAME"])

    def kept():
        keep_copies()
        run_jobs()
        return sorted(path.name for path in files.copies_folder().glob("*"))

    return kept


def names_in(copy):
    with closing(sqlite3.connect(files.copies_folder() / copy)) as database:
        return [name for (name,) in database.execute("SELECT name FROM games_player")]


def migrate():
    copy_before_migrating(apps.get_app_config("games"), [(Migration("0099_next", "games"), False)])


def test_a_copy_is_made_each_day_and_kept_for_a_week(kept, clock):
    assert kept() == []
    account("Alice")
    [first] = kept()
    account("Bob")
    assert kept() == [first] == ["daily-2026-12-25.sqlite3"]
    assert names_in(first) == ["Alice"]
    assert (files.copies_folder() / first).stat().st_mode & 0o077 == 0
    for _ in range(7):
        clock.shift(timedelta(days=1))
        names = kept()
    assert (len(names), names[0]) == (7, "daily-2026-12-26.sqlite3")
    assert names_in(names[-1]) == ["Alice", "Bob"]


def test_other_copies_go_after_thirty_days_and_the_hosts_files_never(kept, clock):
    migrate()
    migrate()
    (files.copies_folder() / "replaced-2026-12-25-120000.zip").touch()
    (files.copies_folder() / "fewest-2026-12-25-120000.zip").touch()
    (abandoned := files.copies_folder() / f"{files.DRAFT_PREFIX}x").mkdir()
    os.utime(abandoned, (0, 0))
    clock.shift(timedelta(days=29))
    assert len(kept()) == 3
    clock.shift(timedelta(days=1))
    assert kept() == ["fewest-2026-12-25-120000.zip"]


def test_without_room_the_latest_copy_stays_and_the_failure_shows(kept, clock, monkeypatch):
    account("Alice")
    before = kept()
    monkeypatch.setattr(files, "SPARE_BYTES", 10**18)
    clock.shift(timedelta(days=10))
    assert kept() == before
    assert "no room" in Job.objects.get(name="make_daily_copy").last_error
    with pytest.raises(BackupError, match=r"Nothing was migrated.*no room.*FEWEST_COPIES=0"):
        migrate()


def test_copies_can_be_turned_off(kept, settings):
    settings.FEWEST_COPIES = False
    account("Alice")
    migrate()
    assert kept() == []


def test_a_copy_is_of_one_instant_and_waits_for_no_writer(kept):
    account("Alice")
    with closing(sqlite3.connect(sqlite.site_file())) as writer:
        writer.execute("UPDATE games_player SET name = 'Uncommitted'")
        migrate()
    assert names_in(*kept()[:1]) == ["Alice"]
