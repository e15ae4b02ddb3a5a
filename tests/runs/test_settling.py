"""Ending the runs of a closed day, in a crowd and despite errors."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import Player
from games.infra.models import Job
from games.leaderboards import receivers as leaderboard_receivers
from games.runs.actions import settling
from games.runs.models import Run, new_run_id
from tests.support.jobs import run_jobs
from tests.support.play import account, play_daily

DAY = "/leaderboards/tower/2026-12-25"


def leave_open(count):
    """That many accounts, each with a daily that has scored 2 and is still open."""
    model = play_daily(account("First"), solve=1, resign=False)
    players = Player.objects.bulk_create(
        Player(name=f"p{number}", name_key=f"p{number}") for number in range(count - 1)
    )
    fields = Run.objects.values().get(pk=model.pk)
    Run.objects.bulk_create(
        Run(**fields | {"id": new_run_id(), "player_id": player.pk}) for player in players
    )


def count_on(api, route=DAY):
    return api.get(route).json()["count"]


@pytest.fixture
def metrics(client, settings):
    settings.FEWEST_METRICS_TOKEN = "secret"
    return lambda: client.get("/metrics", headers={"Authorization": "Bearer secret"}).text


def test_a_closed_days_leaderboard_is_whole_with_no_worker_and_few_statements(api, clock):
    leave_open(200)
    clock.shift(timedelta(days=1))
    with CaptureQueriesContext(connection) as queries:
        assert count_on(api) == 200
    assert len(queries) < 100
    assert set(Run.objects.values_list("phase", "score")) == {("finished", 2)}


def test_a_running_period_leaves_a_backlog_to_one_job(api, clock):
    leave_open(30)
    clock.shift(timedelta(days=1))
    assert count_on(api, "/leaderboards/tower/all-time?limit=1") == 0
    assert count_on(api, "/leaderboards/tower/best") == 0
    assert Job.objects.count() == 1
    run_jobs()
    assert count_on(api, "/leaderboards/tower/all-time?limit=2") == 30


def test_ones_own_rank_never_lags(api, clock):
    leave_open(30)
    clock.shift(timedelta(days=1))
    assert api.sign_in("First").get("/leaderboards/tower/all-time/me").json()["points"] == 2
    assert not Run.objects.open().exists()


def test_readers_of_a_closing_day_end_each_run_once_and_hold_up_no_page(site, clock, monkeypatch):
    leave_open(120)
    clock.shift(timedelta(days=1))
    begun, released, ended = threading.Event(), threading.Event(), []
    store_endings = settling.store_endings

    def slowly(writes):
        begun.set()
        assert released.wait(30)
        ended.extend(write.run_id for write in writes)
        return store_endings(writes)

    monkeypatch.setattr(settling, "store_endings", slowly)
    routes = [f"{DAY}?limit={1 + number % 10}" for number in range(20)]
    with ThreadPoolExecutor(len(routes)) as threads:
        readers = [threads.submit(count_on, site.api, route) for route in routes]
        assert begun.wait(30)
        for page in ("today", "all-time") * 5:
            assert count_on(site.api, f"/leaderboards/tower/{page}") == 0
        assert not any(reader.done() for reader in readers)
        released.set()
    assert [reader.result() for reader in readers] == [120] * len(routes)
    assert len(ended) == len(set(ended)) == 120


def test_a_run_that_cannot_be_replayed_is_put_off_and_the_rest_end(api, clock, caplog, metrics):
    leave_open(5)
    broken = Run.objects.filter(player__name="First")
    log = broken.get().log
    broken.update(log="?")
    clock.shift(timedelta(days=1))

    assert count_on(api) == count_on(api, f"{DAY}?limit=1") == 4
    assert caplog.text.count(f"Ending run {broken.get().pk} failed") == 1
    assert "fewest_failed_endings_total 1.0" in metrics()

    broken.update(log=log)
    clock.shift(timedelta(minutes=2))
    assert count_on(api) == 5


def test_a_receivers_error_stays_with_its_run_until_a_job_mends_it(
    api, clock, caplog, metrics, monkeypatch
):
    leave_open(5)
    unlucky, refresh = Run.objects.get(player__name="First"), leaderboard_receivers.refresh_locked

    def refuse_one(player_ids, *arguments):
        refresh(player_ids, ["tower"], arguments[-1])
        if unlucky.player_id in player_ids:
            raise ValueError("A fault in a feature.")

    clock.shift(timedelta(days=1))
    with monkeypatch.context() as fault:
        for ranking in ("add_day", "refresh_locked"):
            fault.setattr(leaderboard_receivers, ranking, refuse_one)
        assert count_on(api) == 4
        assert not Run.objects.open().exists()
        assert f"Ending run {unlucky.pk} failed" in caplog.text
        run_jobs()
    assert "fewest_failed_endings_total 1.0" in metrics()
    assert 'fewest_jobs_failing{job="announce_ending"} 1.0' in metrics()

    clock.shift(timedelta(seconds=5))
    run_jobs()
    assert count_on(api) == 5
    assert not Job.objects.exists()
