import asyncio
import json
import os
import time
from datetime import UTC, datetime, timedelta

import httpx
from websockets.asyncio.client import connect

from tests.stack.support import PATIENCE_SECONDS, at_once, count, fewest, inside, metrics, rows
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient

# Twice the time after which redis-py gives up on a read. Set 600 for the long form of the test.
IDLE_SECONDS = int(os.environ.get("IDLE_SECONDS", "11"))


def callers(cluster, api):
    return [Api(web.url, api.token) for web in cluster.webs]


def test_a_run_begun_on_one_process_is_finished_on_another(cluster):
    here, there = callers(cluster, Api(cluster.webs[0].url).sign_up("Traveller"))
    run_id = here.start("tower")["id"]
    with RunClient(here, run_id) as first:
        first.solve_next()
        first.command("next")
        opening, *rest = first.best_line()
        first.moves([opening])
        with RunClient(there, run_id) as second:
            assert first.close_code() == 4409
            assert second.run["moves"] == [opening]
            second.moves(rest)
            second.command("resign")
    row = here.get("/leaderboards/tower/today/me").json()
    assert (row["run"], row["score"]) == (run_id, 4)


def test_signing_out_on_one_process_closes_the_socket_on_another(cluster):
    here, there = callers(cluster, Api(cluster.webs[0].url).sign_up("Leaver"))
    with RunClient(here, here.start()["id"]) as socket:
        assert there.delete("/sessions/current").status_code == 204
        assert socket.close_code() == 4401


def test_a_ban_from_outside_the_web_processes_closes_the_socket(cluster):
    cheat = Api(cluster.webs[0].url).sign_up("Cheat")
    with RunClient(cheat, cheat.start()["id"]) as socket:
        inside(cluster.settings, "ban", "Cheat")
        assert socket.close_code() == 4401


def test_an_idle_socket_stays_open_and_still_hears_broadcasts(cluster):
    here, there = callers(cluster, Api(cluster.webs[0].url).guest())
    run_id = here.start("die")["id"]
    already_logged = len(cluster.webs[0].log)
    with RunClient(here, run_id) as idle:
        time.sleep(IDLE_SECONDS)
        with RunClient(there, run_id):
            assert idle.close_code() == 4409
    assert "away" not in cluster.webs[0].log[already_logged:]  # So it did not learn by polling.


def test_a_real_worker_builds_the_coming_week_from_generated_sets(cluster):
    today = datetime.now(UTC).date()
    last = f"games_day WHERE date = '{today + timedelta(days=7)}'"
    eventually(lambda: count(cluster.settings, last) == 2, PATIENCE_SECONDS)
    tomorrow = rows(
        cluster.settings,
        "SELECT s.generator, jsonb_array_length(s.puzzles) FROM games_day d, games_puzzleset s"
        f" WHERE s.id = d.puzzle_set_id AND date = '{today + timedelta(days=1)}' ORDER BY 1",
    )
    assert tomorrow == [("die-1", 5), ("tower-1", 60)]
    eventually(lambda: "build_days" in cluster.worker.log)
    assert all("build_days" not in web.log for web in cluster.webs)
    assert Api(cluster.webs[0].url).get("/games/die/days/today").json()["curated"] is False
    assert metrics(cluster.webs[0])['fewest_task_age_seconds{task="settle_runs"}'] < float("inf")
    assert fewest(cluster.settings, "worker", "--check").returncode == 0


def test_two_hundred_requests_at_once_are_all_served(cluster):
    def arrive(_):
        guest = Api(cluster.webs[0].url).guest()
        guest.start("tower")
        page = httpx.get(guest.url, timeout=PATIENCE_SECONDS, verify=False)
        return guest.get("/me").status_code, page.status_code

    assert set(at_once(arrive, range(200))) == {(200, 200)}


def test_two_thousand_sockets_share_a_hundred_connections(cluster):
    assert rows(cluster.settings, "SHOW max_connections") == [("100",)]
    players = inside(cluster.settings, "guests_with_runs", 2000)

    async def join(number, door):
        token, run_id = players[number]
        url = f"ws://127.0.0.1:{cluster.webs[number % 2].port}/ws/v1/runs/{run_id}"
        headers = {"Authorization": f"Bearer {token}"}
        async with door:
            return await connect(
                url, additional_headers=headers, open_timeout=None, ping_interval=None, proxy=None
            )

    async def reveal(socket):
        await socket.send(json.dumps({"type": "next", "seq": 1}))
        while json.loads(await socket.recv()).get("run", {}).get("seq") != 1:
            pass

    async def play():
        door = asyncio.Semaphore(200)
        async with asyncio.timeout(PATIENCE_SECONDS * 2):
            sockets = await asyncio.gather(*(join(number, door) for number in range(len(players))))
            await asyncio.gather(*map(reveal, sockets))
            assert sum(metrics(web)["fewest_sockets"] for web in cluster.webs) == 2000
            assert count(cluster.settings, "pg_stat_activity WHERE datname IS NOT NULL") < 50
            await asyncio.gather(*(socket.close() for socket in sockets))

    at_once(asyncio.run, [play()])  # In a thread, because a browser test leaves a loop on this one.
    assert count(cluster.settings, "games_run WHERE game = 'die' AND seq = 1") == 2000
