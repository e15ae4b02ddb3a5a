"""Running the checks side by side, so that a frozen part costs one wait and hides no other."""

import threading
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db import connection

from config.doctor import clock, database, disk, mail, proxy, redis, worker
from config.doctor.findings import Check, Finding, broken, skipped


class Examination(NamedTuple):
    part: str
    check: Check
    if_silent: Finding
    """What it means if the check does not end in time."""


def examinations(mail_to: str | None = None) -> list[Examination]:
    def frozen(what: str, advice: str) -> Finding:
        return broken(f"{what} did not answer in time.", advice)

    def waits_for(what: str) -> Finding:
        return skipped(f"This needs {what}, which did not answer in time.")

    network = "See whether it is frozen or overloaded, or a firewall drops what is sent to it."
    # SQLite waits for a lock for longer than the doctor does.
    if_database_is_silent = database.IF_LOCKED if connection.vendor == "sqlite" else network
    return [
        Examination("database", database.check, frozen("The database", if_database_is_silent)),
        Examination("redis", redis.check, frozen("Redis", network)),
        Examination("worker", worker.check_tasks, waits_for("Redis")),
        Examination("worker", worker.check_jobs, waits_for("the database")),
        Examination("mail", lambda: mail.check(mail_to), frozen("The mail server", mail.IF_SILENT)),
        Examination("clock", clock.against_database, waits_for("the database")),
        Examination("clock", clock.against_redis, waits_for("Redis")),
        Examination("clock", clock.against_public_url, waits_for("the public URL")),
        Examination("disk", disk.check, frozen("The data folder's disk", "See the system's log.")),
        Examination("proxy", proxy.check, frozen("The public URL", proxy.IF_UNREACHED)),
    ]


def examine(wanted: Sequence[Examination], seconds: float) -> Iterator[tuple[str, Finding]]:
    deadline = time.monotonic() + seconds
    running = []
    for examination in wanted:
        found: list[Finding] = []
        thread = threading.Thread(target=_collect, args=[examination.check, found], daemon=True)
        thread.start()
        running.append((examination, thread, found))
    for examination, thread, found in running:
        thread.join(max(0, deadline - time.monotonic()))
        for finding in [*found, examination.if_silent] if thread.is_alive() else found:
            yield examination.part, finding


def _collect(check: Check, found: list[Finding]) -> None:
    try:
        for finding in check():
            found.append(finding)
    except Exception as error:
        advice = "Mend whatever else is broken, and run this again."
        found.append(broken(f"The check itself failed: {error!r}", advice))
    finally:
        connection.close()
