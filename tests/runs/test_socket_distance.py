import time
from statistics import median

from tests.support.api import Api
from tests.support.relay import Relay

THINKING_SECONDS = 0.1


def puzzle_times(site, round_trip_seconds):
    guest = site.api.guest()
    run = guest.start()
    with (
        Relay(site.url, delay=round_trip_seconds / 2) as relay,
        site.connect(Api(relay.url, guest.token), run) as client,
    ):
        client.send("pong", id=client.frame()["id"])
        for _ in range(6):
            client.command("next")
            line = client.best_line()
            time.sleep(THINKING_SECONDS)
            yield client.moves(line)["last"]["time_ms"]


def test_a_distant_player_is_timed_like_a_near_one(site):
    # On a busy machine a late move adds time and a late pong takes some off, so take the middle.
    near, far = median(puzzle_times(site, 0.005)), median(puzzle_times(site, 0.3))

    assert abs(far - near) < 50
