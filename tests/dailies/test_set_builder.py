import os
import signal
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

import pytest

from games.dailies.set_builder import SetBuilder, set_builder
from solvers import die
from tests.support.server import eventually

SEED = "ab" * 32


@pytest.fixture
def builder():
    with closing(SetBuilder()) as builder:
        builder.use_helper_process()
        yield builder


def test_a_helper_process_builds_the_same_set(builder):
    assert builder.run(os.getpid) != os.getpid()
    assert builder.run(die.generate, SEED, die.GENERATOR) == die.generate(SEED, die.GENERATOR)


def test_a_killed_helper_costs_no_job_and_is_replaced(builder):
    killed = builder.run(os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert builder.run(os.getpid) == os.getpid()
    assert builder.run(os.getpid) not in (killed, os.getpid())


def test_players_who_wait_for_sets_hold_up_nobody_else(site, monkeypatch):
    guests, builds = [site.api.guest() for _ in range(13)], []
    guests[0].start()

    class StalledHelper:
        def submit(self, *call):
            builds.append((Future(), call))
            return builds[-1][0]

    monkeypatch.setattr(set_builder, "_helper", StalledHelper())
    with ThreadPoolExecutor(12) as threads:
        starts = [threads.submit(guest.start, "tower", "practice") for guest in guests[1:]]
        eventually(lambda: len(builds) == 12)
        assert site.api.guest().start()["mode"] == "daily"
        for future, (generate, *arguments) in builds:
            future.set_result(generate(*arguments))
    assert len({start.result()["id"] for start in starts}) == 12
