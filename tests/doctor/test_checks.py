import logging
import shutil
from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.doctor import clock, database, disk, mail, worker
from config.doctor.examining import Examination, examinations, examine
from config.doctor.findings import Verdict, broken, ok
from config.management.commands import doctor
from games.backups import sqlite
from games.infra.models import Job
from stack.process import free_port
from tests.support.play import account


@pytest.fixture
def own_database(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    if connection.vendor == "sqlite":
        sqlite.site_file().symlink_to(connection.settings_dict["NAME"])


def told(findings):
    return "\n".join(" ".join(finding) for finding in findings)


def test_migrations_to_come_are_a_warning_and_unknown_ones_are_broken(own_database):
    assert told(database.check()).startswith("ok")
    MigrationRecorder(connection).record_unapplied("games", "0001_initial")
    assert told(database.check()).startswith("warning Migrations")
    MigrationRecorder(connection).record_applied("games", "9999_later")
    assert told(database.check()).startswith("BROKEN A newer release")


def test_jobs_that_wait_or_fail_are_named_without_their_errors(own_database):
    assert told(worker.check_jobs()).startswith("ok")
    Job.objects.create(name="erase_player", run_at=timezone.now() - timedelta(hours=1))
    Job.objects.create(name="send_reset_mail", attempts=3, last_error="No ana@example.com here")
    findings = told(worker.check_jobs())
    assert "due for over 5 minutes: 1" in findings
    assert "send_reset_mail is failing (jobs: 1, tries: 3)" in findings
    assert "ana@" not in findings


def test_a_clock_that_has_gone_back_is_found(own_database):
    account("Alice")
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        [finding] = clock.against_database()
    assert "timedatectl" in finding.advice


@pytest.mark.parametrize(
    ("free", "verdict"), [(10**6, Verdict.BROKEN), (5 * 10**8, Verdict.WARNING), (10**10, "ok")]
)
def test_the_disk_is_judged_by_its_room(own_database, monkeypatch, tmp_path, free, verdict):
    usage = shutil.disk_usage(tmp_path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert next(disk.check()).verdict == verdict


def test_a_key_that_others_can_read_is_named(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (key := tmp_path / "secret-key").touch()
    key.chmod(0o644)
    assert "chmod" not in told(disk.check())
    tmp_path.chmod(0o755)
    assert f"chmod 600 {key}" in told(disk.check())


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if envelope.mail_from != "puzzles@example.org":
            return "550 Not your address"
        self.extend(envelope.rcpt_tos)
        return "250 OK"


def test_mail_is_sent_only_when_asked_for(settings):
    server = Controller(inbox := Inbox(), "127.0.0.1", free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    assert "Check the host and port" in told(mail.check())
    server.start()
    try:
        assert "Not your address" in told(mail.check("host@example.org"))
        settings.DEFAULT_FROM_EMAIL = "puzzles@example.org"
        assert ([each.verdict for each in mail.check()], inbox) == (["ok"], [])
        assert "took a mail" in told(mail.check("host@example.org"))
        assert inbox == ["host@example.org"]
        settings.EMAIL_USE_TLS = True
        assert "only over TLS" in told(mail.check())
    finally:
        server.stop()


def test_a_check_that_fails_hides_no_other():
    def failing():
        yield ok("So far.")
        raise ValueError("Unforeseen")

    checks = [Examination("a", failing, None), Examination("b", lambda: iter([ok("Well.")]), None)]
    found = [(part, finding.verdict) for part, finding in examine(checks, 60)]
    assert found == [("a", "ok"), ("a", "BROKEN"), ("b", "ok")]


def test_a_silent_database_gets_advice_that_fits_its_kind():
    told = "dbshell" if connection.vendor == "sqlite" else "firewall"
    assert told in examinations()[0].if_silent.advice


def test_a_password_is_masked_where_a_server_quotes_it_and_nowhere_else(monkeypatch, capsys):
    monkeypatch.setenv("EMAIL_URL", "smtp://me:fewest@127.0.0.1")
    monkeypatch.setattr(logging, "disable", lambda level: None)
    monkeypatch.setitem(connection.settings_dict, "OPTIONS", {})
    found = [("worker", ok("`fewest serve` runs them.")), ("mail", broken("No fewest\x1b!", ""))]
    monkeypatch.setattr(doctor, "examine", lambda wanted, seconds: found)
    with pytest.raises(CommandError, match="Broken: mail"):
        call_command("doctor")
    assert capsys.readouterr().out.splitlines() == [
        "ok       worker    `fewest serve` runs them.",
        "BROKEN   mail      No ***!",
    ]
