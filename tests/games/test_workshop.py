import os
import signal
from contextlib import closing

import pytest

from games.workshop import Workshop
from solvers import die

SEED = "ab" * 32


@pytest.fixture
def workshop():
    with closing(Workshop()) as workshop:
        workshop.move_out()
        yield workshop


def test_a_helper_process_builds_the_same_set(workshop):
    assert workshop.run(os.getpid) != os.getpid()
    assert workshop.run(die.generate, SEED, die.GENERATOR) == die.generate(SEED, die.GENERATOR)


def test_a_killed_helper_costs_no_job_and_is_replaced(workshop):
    killed = workshop.run(os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert workshop.run(os.getpid) == os.getpid()
    assert workshop.run(os.getpid) not in (killed, os.getpid())
