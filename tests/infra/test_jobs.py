import threading
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.infra import jobs
from games.infra.job_runner import LEASE, _takes_a_turn, run_next_job, running_jobs
from games.infra.jobs import Queue
from games.infra.models import Job
from tests.support.jobs import run_jobs
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def declare():
    """Declares jobs for the length of one test."""
    before = dict(jobs.job_types)
    yield jobs.job
    jobs.job_types.clear()
    jobs.job_types.update(before)


@pytest.fixture
def calls():
    return []


@pytest.fixture
def remember(declare, calls):
    @declare()
    def remember(*arguments):
        calls.append(arguments)

    return remember


def test_jobs_run_once_and_in_order_with_their_arguments(remember, calls):
    remember.enqueue(1, "ü")
    remember.enqueue(2, None)
    assert calls == []
    run_jobs()
    run_jobs()
    assert calls == [(1, "ü"), (2, None)]
    assert not Job.objects.exists()


def test_a_job_goes_with_a_transaction_that_is_rolled_back(remember, calls):
    with suppress(ZeroDivisionError), transaction.atomic():
        remember.enqueue()
        raise ZeroDivisionError
    run_jobs()
    assert calls == []


def test_a_failing_job_backs_off_and_holds_up_no_other(declare, remember, calls, clock, caplog):
    tries = []

    @declare()
    def flaky():
        tries.append(timezone.now())
        if len(tries) < 9:
            raise OSError("Not yet.")

    flaky.enqueue()
    remember.enqueue()
    run_jobs()
    assert calls == [()]
    assert "Not yet." in Job.objects.get().last_error
    assert "Traceback" in caplog.text

    waits = []
    while job := Job.objects.first():
        waits.append(round((job.run_at - tries[-1]).total_seconds()))
        clock.move_to(job.run_at + timedelta(milliseconds=1))
        run_jobs()
    assert waits == [2, 4, 8, 16, 32, 64, 120, 120]


def test_a_job_with_a_time_limit_is_given_up(declare, clock, caplog):
    @declare(give_up_after=timedelta(hours=1))
    def hopeless():
        raise OSError

    hopeless.enqueue()
    run_jobs()
    assert Job.objects.exists()
    clock.shift(timedelta(hours=2))
    run_jobs()
    assert not Job.objects.exists()
    assert "given up after 2 tries" in caplog.text


def test_the_job_of_a_process_that_died_runs_again_after_its_lease(declare, calls, clock):
    @declare()
    def fatal():
        calls.append(())
        if len(calls) == 1:
            raise SystemExit

    fatal.enqueue()
    with pytest.raises(SystemExit):
        run_jobs()
    run_jobs()
    assert len(calls) == 1
    clock.shift(LEASE)
    run_jobs()
    assert len(calls) == 2


def test_a_job_of_a_later_release_is_left_alone():
    Job.objects.create(name="from_the_future")
    run_jobs()
    assert Job.objects.get().attempts == 0


def test_a_stand_in_takes_only_what_is_late(remember, clock):
    remember.enqueue()
    assert not run_next_job(Queue.DEFAULT, late_by=timedelta(minutes=1))
    clock.shift(timedelta(minutes=1))
    assert run_next_job(Queue.DEFAULT, late_by=timedelta(minutes=1))


def test_two_jobs_cannot_share_a_name(declare, remember):
    with pytest.raises(TypeError, match="remember"):
        declare()(remember.function)


def test_several_runners_take_each_job_once(transactional_db, remember, calls):
    for number in range(60):
        remember.enqueue(number)
    with running_jobs(), running_jobs(), running_jobs():
        eventually(lambda: not Job.objects.exists())
    assert Counter(calls) == {(number,): 1 for number in range(60)}


def test_a_stalled_queue_holds_up_no_other(transactional_db, declare, remember, calls):
    stalled, released = threading.Event(), threading.Event()

    @declare(Queue.MAIL)
    def stall():
        stalled.set()
        released.wait(30)

    with running_jobs():
        stall.enqueue()
        assert stalled.wait(30)
        remember.enqueue()
        eventually(lambda: calls)
        assert stall.is_enqueued()
        released.set()
        eventually(lambda: not Job.objects.exists())


def test_a_step_back_of_the_clock_delays_no_job(remember, calls, clock):
    remember.enqueue(1)
    clock.shift(-3600)
    run_jobs()
    assert calls == [(1,)]


def test_a_stand_in_leaves_a_backlog_to_a_worker_until_that_stops_serving(clock):
    wait, at_once = timedelta(minutes=1), timedelta()
    assert _takes_a_turn(Queue.DEFAULT, wait)
    assert _takes_a_turn(Queue.DEFAULT, at_once)
    assert [_takes_a_turn(queue, wait) for queue in (Queue.DEFAULT, Queue.MAIL)] == [False, True]
    clock.shift(wait + timedelta(seconds=1))
    assert _takes_a_turn(Queue.DEFAULT, wait)
