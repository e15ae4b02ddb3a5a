"""Each process dies while fifty players move. A crowd ends by comparing its moves with storage."""

import signal
import time

import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from stack.site import Web
from tests.stack.crowd import Crowd
from tests.stack.support import PATIENCE_SECONDS, at_once, count, rows
from tests.support import browser as pages
from tests.support.api import Api, refusal
from tests.support.browser_fixtures import (
    PHONE,
)
from tests.support.play import solution
from tests.support.server import eventually
from tests.support.sockets import RunClient

OUTAGE_SECONDS = 10


@pytest.mark.migrated
def test_a_killed_web_process_loses_no_move_on_sqlite(on_sqlite):
    with Web(on_sqlite) as web, Crowd(on_sqlite, web) as crowd:
        web.kill()
        crowd.check_storage()
        web.start()
        crowd.moves_on()


def test_a_killed_web_process_loses_no_move_on_postgresql(cluster):
    with Crowd(cluster.settings, *cluster.webs) as crowd:
        first, second = cluster.webs
        first.kill()
        crowd.moves_on()  # Its players have all gone to the other.
        second.kill()
        crowd.check_storage()
        first.start()
        crowd.moves_on()


def test_play_does_not_notice_a_killed_worker(cluster):
    spares = "games_puzzleset WHERE purpose = 'spare'"
    with Crowd(cluster.settings, *cluster.webs) as crowd:
        cluster.worker.kill()
        guest = Api(cluster.webs[0].url).guest()
        while count(cluster.settings, spares + " AND game = 'tower'"):
            guest.start("tower", "practice")
        assert guest.start("tower", "practice")["phase"] == "ready"
        crowd.moves_on()
        crowd.check_storage()
        assert crowd.connections() == len(crowd.movers)
    cluster.worker.start()
    eventually(lambda: count(cluster.settings, spares + " AND game = 'tower'"), PATIENCE_SECONDS)


def test_runs_and_leaderboards_go_on_without_redis(cluster):
    here, there = (web.url for web in cluster.webs)
    alice = Api(here).sign_up("Alice")
    run = alice.start("tower")
    with Crowd(cluster.settings, *cluster.webs) as crowd, RunClient(alice, run["id"]) as old:
        cluster.redis.kill()
        back_at = time.monotonic() + OUTAGE_SECONDS
        with RunClient(Api(there, alice.token), run["id"]) as new:
            assert old.close_code() == 4409
            new.solve_next()
            new.command("resign")
        assert alice.get("/leaderboards/tower/today/me").json()["rank"] == 1
        eventually(lambda: alice.get("/leaderboards/tower/today").json()["count"] == 1)
        assert Api(there).guest().start("tower", "practice")["phase"] == "ready"
        while time.monotonic() < back_at:
            crowd.moves_on()
            assert alice.get("/healthz").status_code == 200
        cluster.redis.start()
        for web in cluster.webs:
            eventually(lambda web=web: "The channel layer is back" in web.log)
        crowd.moves_on()
        assert crowd.connections() == len(crowd.movers)
    _check_hints_cross(here, there)
    assert alice.get("/leaderboards/tower/today/me").json()["rank"] == 1
    _check_worker_works(cluster)


def test_a_redis_that_accepts_connections_but_never_answers_holds_nothing_up(cluster):
    here, there = cluster.webs
    logged = len(here.log)
    cluster.redis.child.send_signal(signal.SIGSTOP)
    try:
        player = Api(here.url).sign_up("Frost")
        run_id = player.start()["id"]
        with (
            RunClient(player, run_id) as old,
            RunClient(Api(there.url, player.token), run_id) as new,
        ):
            assert old.close_code() == 4409
            new.solve_next()
            new.command("resign")
        assert player.get("/leaderboards/tower/today/me").json()["run"] == run_id
    finally:
        cluster.redis.child.send_signal(signal.SIGCONT)
    eventually(lambda: "The channel layer is back" in here.log[logged:])


def test_nothing_is_acknowledged_without_postgresql_and_nothing_is_lost(cluster):
    guest = Api(cluster.webs[0].url).guest()
    with Crowd(cluster.settings, *cluster.webs) as crowd:
        cluster.postgres.kill()
        back_at = time.monotonic() + OUTAGE_SECONDS
        assert guest.get("/healthz").status_code == 503
        answers = at_once(lambda _: refusal(guest.get("/me")), range(100))
        assert set(answers) == {(503, "storage_away")}
        assert httpx.get(guest.url, timeout=PATIENCE_SECONDS).status_code == 503
        time.sleep(2)  # For answers that were already on their way.
        before = crowd.acknowledged()
        time.sleep(max(2, back_at - time.monotonic()))
        assert crowd.acknowledged() == before
        cluster.postgres.start()
        crowd.check_storage()
        crowd.moves_on()
    assert guest.get("/healthz").status_code == 200
    _check_worker_works(cluster)


def test_a_restart_of_postgresql_between_moves_goes_unnoticed(cluster):
    guest = Api(cluster.webs[0].url).guest()
    with RunClient(guest, guest.start("die")["id"]) as socket:
        socket.solve_next()
        cluster.postgres.stop()
        cluster.postgres.start()
        assert socket.solve_next()["number"] == 2
    assert set(at_once(lambda _: guest.get("/me").status_code, range(20))) == {200}


def test_the_page_says_that_moves_are_not_being_saved_then_sends_them(cluster, browser):
    with browser.new_context(base_url=cluster.webs[0].url, **PHONE) as context:
        page = context.new_page()
        pages.start(page, "die")
        moves = solution("die", pages.wait_for_puzzle(page))[:3]
        cluster.postgres.stop()
        pages.tap_moves(page, moves)
        expect(pages.part(page, "trouble")).to_contain_text("cannot save moves")
        cluster.postgres.start()
        eventually(lambda: pages.stored_run(page).get("moves") == moves)
        expect(pages.part(page, "trouble")).to_be_hidden()


def test_shutdown_finishes_a_pending_commit(cluster):
    web = cluster.webs[0]
    guest = Api(web.url).guest()
    run_id = guest.start("die")["id"]
    waiting = "pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%batch.words%'"
    with RunClient(guest, run_id) as socket:
        with psycopg.connect(cluster.settings["DATABASE_URL"]) as obstacle:
            obstacle.execute("SELECT 1 FROM games_run WHERE id = %s FOR UPDATE", [run_id])
            socket.send("next", seq=1)
            eventually(lambda: count(cluster.settings, waiting))
            web.child.terminate()
            assert socket.close_code() == 1012
            assert web.running
        assert web.child.wait(PATIENCE_SECONDS) == 0
    assert rows(cluster.settings, f"SELECT seq FROM games_run WHERE id = '{run_id}'") == [(1,)]


def _check_hints_cross(here, there):
    guest = Api(here).guest()
    run_id = guest.start("die")["id"]
    with RunClient(guest, run_id) as old, RunClient(Api(there, guest.token), run_id):
        assert old.close_code() == 4409


def _check_worker_works(cluster):
    """It has not been restarted, and it settles a run that nobody is looking at."""
    run_id = Api(cluster.webs[0].url).guest().start("die")["id"]
    with psycopg.connect(cluster.settings["DATABASE_URL"]) as connection:
        connection.execute(
            "UPDATE games_run SET closes_at = begins_at, due_ms = 0 WHERE id = %s", [run_id]
        )
    ended = f"games_run WHERE id = '{run_id}' AND phase = 'abandoned'"
    eventually(lambda: count(cluster.settings, ended), PATIENCE_SECONDS)
    assert cluster.worker.running
