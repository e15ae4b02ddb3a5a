"""`/healthz` says whether a move could be stored, and never hangs."""

import os
import resource
import signal

import httpx
import pytest

from stack.site import Web
from tests.stack.support import PATIENCE_SECONDS, at_once, fewest, rows
from tests.support.server import eventually


def health(web):
    return httpx.get(f"{web.url}/healthz", timeout=PATIENCE_SECONDS).status_code


def test_the_doctor_finds_each_part_of_a_running_site_well(cluster):
    eventually(lambda: "games.infra.schedule" in cluster.worker.log, PATIENCE_SECONDS)
    done = fewest(cluster.settings, "doctor")
    assert done.returncode == 0, done.stdout
    for seen in ("takes writes", "finished a task", "agrees with PostgreSQL", "agrees with Redis"):
        assert seen in done.stdout


def test_a_frozen_database_is_reported_while_it_is_still_frozen(cluster):
    web = cluster.webs[0]
    assert health(web) == 200
    others = "SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()"
    frozen = [cluster.postgres.child.pid, *(pid for (pid,) in rows(cluster.settings, others))]
    try:
        for pid in frozen:
            os.kill(pid, signal.SIGSTOP)
        assert at_once(health, [web] * 20) == [503] * 20
    finally:
        for pid in frozen:
            os.kill(pid, signal.SIGCONT)
    eventually(lambda: health(web) == 200, PATIENCE_SECONDS)


@pytest.mark.migrated
def test_a_disk_that_takes_no_more_is_reported(on_sqlite):
    with Web(on_sqlite) as web:
        assert health(web) == 200
        before = resource.prlimit(web.child.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(web.child.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        assert health(web) == 503
        resource.prlimit(web.child.pid, resource.RLIMIT_FSIZE, before)
        eventually(lambda: health(web) == 200, PATIENCE_SECONDS)
