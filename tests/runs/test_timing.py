"""A run's time when the wall clock steps, and when the database stalls."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest

from games.runs.actions.appending import append_events
from games.runs.actions.settling import settle_backlog
from games.runs.models import Run
from games.runs.sockets import consumer
from games.runs.sockets.writer import writer
from tests.audit.conftest import audit
from tests.support.server import eventually

either_way = pytest.mark.parametrize("step", [-60, 60])


@pytest.fixture(autouse=True)
def still_clock(clock):
    """Time passes only when a test says so, which makes every figure exact."""
    clock.move_to(int(time.time()) + 1, tick=False)


@pytest.fixture
def ada(site):
    return site.api.sign_up("Ada")


@pytest.fixture
def client(site, ada):
    return site.connect(ada, ada.start("tower"), answer_pings=False)


def solve_in(seconds, client, clock):
    clock.shift(seconds)
    return client.moves(client.best_line())["last"]


def settle_as_a_worker():
    settle_backlog(Run.objects.all())
    return Run.objects.get()


def assert_ranks_and_passes_the_audit(site, client, clock, time_ms):
    if client.run["phase"] != "finished":
        client.command("resign")
    run = Run.objects.get()
    assert (run.verdict, run.lives, run.time_ms) == ("", 3, time_ms)
    clock.shift(timedelta(days=1))
    passed, report = audit(site.url)
    assert passed, report
    assert "1 replayed" in report


@contextmanager
def frozen_database(monkeypatch):
    """Holds up the writer until the block ends. Gives an event that is set when a write waits."""
    waiting, thawed = threading.Event(), threading.Event()

    def append_later(writes):
        waiting.set()
        assert thawed.wait(30)
        return append_events(writes)

    monkeypatch.setattr(writer._moves, "_save", append_later)
    try:
        yield waiting
    finally:
        thawed.set()


@either_way
def test_a_step_in_mid_run_changes_no_time_and_holds_nobody(site, client, clock, step):
    for number in range(4):
        client.command("next")
        if number == 0:
            clock.step(step)
        assert solve_in(3, client, clock)["time_ms"] == 3000
    assert_ranks_and_passes_the_audit(site, client, clock, time_ms=12_000)


@either_way
def test_a_step_between_puzzles_leaves_the_next_its_whole_time(client, clock, step):
    client.command("next")
    solve_in(3, client, clock)
    clock.step(step)
    assert client.command("next")["remaining_ms"] == 42_750
    assert solve_in(4, client, clock)["time_ms"] == 4000


@either_way
def test_readers_and_a_new_socket_keep_the_runs_time_after_a_step(site, ada, client, clock, step):
    client.command("next")
    client.close()
    clock.shift(5)
    clock.step(step)

    assert settle_as_a_worker().lives == 3
    assert ada.get(f"/runs/{client.run['id']}").json()["remaining_ms"] == 40_000
    again = site.connect(ada, client.run)
    assert again.run["remaining_ms"] == 40_000
    assert solve_in(2, again, clock)["time_ms"] == 7000


@either_way
def test_a_puzzle_still_times_out_on_the_dot_after_a_step(site, ada, client, clock, step):
    client.command("next")
    clock.step(step)
    clock.shift(44.5)
    again = site.connect(ada, client.run)
    assert again.run["remaining_ms"] == 500
    clock.shift(0.5)
    last = again.state(seq=2)["last"]
    assert (last["outcome"], last["time_ms"]) == ("timeout", 45_000)


def test_a_run_that_only_seems_overdue_is_looked_at_once_and_settled_when_due(client, clock):
    client.command("next")
    client.close()
    clock.step(60)
    assert [settle_backlog(Run.objects.all()) for _ in range(2)] == [1, 0]
    clock.shift(48)
    assert settle_as_a_worker().lives == 2


@either_way
def test_another_machine_goes_by_the_wall_clock_as_the_last_move_found_it(
    site, ada, client, clock, monkeypatch, step
):
    client.command("next")
    clock.step(step)
    client.moves(client.best_line()[:1])
    client.close()
    monkeypatch.setattr("games.runs.timing.STEADY_CLOCK", "another")
    monkeypatch.setattr(clock, "_wall_ahead_ns", 0)
    clock.shift(5)
    assert site.connect(ada, client.run).run["remaining_ms"] == 40_000


@pytest.mark.parametrize("has_anchor", [True, False])
def test_a_new_run_has_begun_though_the_clock_stepped_back(site, ada, clock, has_anchor):
    run = ada.start("tower")
    if not has_anchor:
        Run.objects.update(anchor="")
    clock.step(-60)
    client = site.connect(ada, run, answer_pings=False)
    client.command("next")
    assert solve_in(3, client, clock)["time_ms"] == 3000


@either_way
def test_the_day_closes_in_mid_puzzle_with_a_valid_log_after_a_step(site, ada, client, clock, step):
    client.command("next")
    solve_in(3, client, clock)
    clock.move_to(Run.objects.get().closes_at - timedelta(seconds=10), tick=False)
    client.command("next")
    clock.step(step)
    clock.shift(10 if step < 0 else 0)
    client.send("sync")
    assert client.state(seq=5)["phase"] == "finished"
    assert_ranks_and_passes_the_audit(site, client, clock, time_ms=3000)


def test_each_state_says_when_the_run_closes(site, ada, client, clock):
    clock.move_to(Run.objects.get().closes_at - timedelta(minutes=7), tick=False)
    client.send("sync")
    assert client.answer()["closes_in_ms"] == 7 * 60_000
    practice = site.connect(ada, ada.start("tower", "practice"))
    practice.send("sync")
    assert practice.answer()["closes_in_ms"] is None


@pytest.mark.parametrize("seconds", [20, 60])
def test_a_puzzles_time_runs_from_when_it_is_sent(site, client, clock, monkeypatch, seconds):
    with frozen_database(monkeypatch) as waiting:
        client.send("next", seq=1)
        assert waiting.wait(30)
        clock.shift(seconds)
        client.send("ping", id=7)
        assert client.answer() == {"type": "pong", "id": 7}

    assert client.state(seq=1)["remaining_ms"] == 45_000
    assert solve_in(3, client, clock)["time_ms"] == 3000
    assert_ranks_and_passes_the_audit(site, client, clock, time_ms=3000)


def test_the_time_given_back_outlives_the_socket(site, ada, client, clock, monkeypatch):
    with frozen_database(monkeypatch) as waiting:
        client.send("next", seq=1)
        assert waiting.wait(30)
        clock.shift(20)
    client.state(seq=1)
    client.send("sync")
    client.state()
    client.close()
    clock.shift(40)

    assert settle_as_a_worker().lives == 3
    assert site.connect(ada, client.run).run["remaining_ms"] == 5000


def test_a_client_that_reconnects_during_the_stall_gets_the_whole_time(
    site, ada, client, clock, monkeypatch
):
    take_run, store_anchor = consumer.take_run, consumer.store_anchor
    asked, taken = threading.Event(), threading.Event()

    def take_straight_after_the_reveal(*arguments):
        asked.set()
        eventually(lambda: Run.objects.get().seq)
        run = take_run(*arguments)
        taken.set()
        return run

    monkeypatch.setattr(consumer, "take_run", take_straight_after_the_reveal)
    monkeypatch.setattr(consumer, "store_anchor", lambda *a: taken.wait(30) and store_anchor(*a))
    with ThreadPoolExecutor(1) as thread, frozen_database(monkeypatch) as waiting:
        client.send("next", seq=1)
        assert waiting.wait(30)
        again = thread.submit(site.connect, ada, client.run)
        assert asked.wait(30)
        clock.shift(20)

    assert again.result().run["remaining_ms"] == 45_000


def test_a_stall_gives_nothing_back_on_a_puzzle_that_was_already_sent(client, clock, monkeypatch):
    client.command("next")
    first, last = client.best_line()
    with frozen_database(monkeypatch) as waiting:
        client.send("move", seq=2, move=first)
        assert waiting.wait(30)
        clock.shift(20)
    assert client.state(seq=2)["remaining_ms"] == 25_000
    assert client.moves([last])["time_ms"] == 20_000
