import threading
import time

import pytest
import redis

from stack.site import Worker
from tests.stack.clocked import ClockedWeb
from tests.stack.support import PATIENCE_SECONDS, at_once, count, inside, rows, together
from tests.support.api import Api
from tests.support.server import eventually

pytestmark = pytest.mark.migrated


def test_tasks_run_late_and_many_times_on_two_workers_give_the_same_as_once(on_postgres):
    inside(on_postgres, "leave_runs_open", 10, 3)
    inside(on_postgres, "send_every_task", 4)
    with (
        together(Worker(on_postgres), Worker(on_postgres)) as workers,
        redis.Redis.from_url(on_postgres["REDIS_URL"]) as broker,
    ):
        eventually(lambda: not broker.exists("celery", "unacked"), PATIENCE_SECONDS)
        at_once(Worker.stop, workers)  # They finish the tasks in hand.
        assert all("Traceback" not in worker.log for worker in workers)
    runs = rows(on_postgres, "SELECT phase, score, log FROM games_run")
    assert [(phase, score, log.count("c")) for phase, score, log in runs] == [
        ("finished", 4, 1)
    ] * 10
    assert rows(on_postgres, "SELECT DISTINCT points FROM games_entry") == [(4,)]
    assert count(on_postgres, "games_entry WHERE board = 'tower/all-time'") == 10
    days = 1 + 2 * 8  # The old one, and each game's today and coming week.
    assert count(on_postgres, "games_day") == days
    assert count(on_postgres, "games_puzzleset WHERE purpose = 'daily'") == days


def test_a_crowd_at_midnight_gets_one_set_with_no_worker(on_postgres, record_property):
    evening, players = "2027-02-01T23:00:00Z", 200
    with together(ClockedWeb(evening, on_postgres), ClockedWeb(evening, on_postgres)) as webs:
        guests = at_once(lambda number: Api(webs[number % 2].url).guest(), range(players))
        for web in webs:
            web.move_to("2027-02-02T00:00:00Z")
        stroke = threading.Barrier(players)

        def arrive(guest):
            stroke.wait()
            began = time.monotonic()
            return guest.start("die")["day"], time.monotonic() - began

        days, waits = zip(*at_once(arrive, guests), strict=True)
    record_property("longest_wait_seconds", max(waits))
    assert set(days) == {"2027-02-02"}
    assert rows(on_postgres, "SELECT count(*), count(DISTINCT puzzle_set_id) FROM games_run") == [
        (players, 1)
    ]
    assert count(on_postgres, "games_puzzleset WHERE game = 'die'") == 2  # Yesterday's and this.
