import threading
from concurrent.futures import wait

import pytest

from games.infra import threads
from games.infra.threads import RequestThreads, leave_pool, waiting_for
from tests.support.server import eventually


def alive(name):
    return sum(thread.name == name for thread in threading.enumerate())


def test_calls_run_in_order_and_give_their_results_or_errors():
    pool, order = RequestThreads(1, "ordered"), []
    wait([pool.submit(order.append, number) for number in range(50)])
    assert order == list(range(50))
    assert pool.submit(int, "7", base=8).result(30) == 7
    with pytest.raises(ValueError, match="seven"):
        pool.submit(int, "seven").result(30)
    assert alive("ordered") == 1


def test_calls_that_wait_hold_up_no_other_and_their_threads_then_end():
    pool, lock = RequestThreads(2, "waiting"), threading.Lock()

    def wait_for_the_lock():
        with waiting_for(lock):
            return "waited"

    with lock:
        waiting = [pool.submit(wait_for_the_lock) for _ in range(10)]
        assert pool.submit(str, "served").result(30) == "served"
        assert not any(call.done() for call in waiting)
    assert [call.result(30) for call in waiting] == ["waited"] * 10
    eventually(lambda: alive("waiting") == 2)


def test_the_threads_that_wait_are_bounded(monkeypatch):
    monkeypatch.setattr(threads, "MOST_WAITING_THREADS", 3)
    pool, released, begun = RequestThreads(1, "bounded"), threading.Event(), []

    def wait_long():
        leave_pool()
        leave_pool()  # A request may wait more than once, and is replaced only once.
        begun.append(True)
        released.wait(30)

    calls = [pool.submit(wait_long) for _ in range(10)]
    eventually(lambda: len(begun) == 4)
    assert alive("bounded") == 4
    released.set()
    assert not wait(calls, 30).not_done
