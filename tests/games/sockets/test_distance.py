import time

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
    # A busy machine only ever adds time, so each player's quickest puzzle is the true one.
    near, far = min(puzzle_times(site, 0.005)), min(puzzle_times(site, 0.3))

    assert abs(far - near) < 50
