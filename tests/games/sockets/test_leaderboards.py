import json
import time
from itertools import pairwise

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.sockets import leaderboards
from games.sockets.leaderboards import Feed
from tests.support.leaderboards import crowd, ranks, result
from tests.support.server import eventually
from tests.support.sockets import PATIENCE_SECONDS


@pytest.fixture
def watch(site):
    def watch(board="tower/today"):
        url = f"{site.url.replace('http', 'ws', 1)}/ws/v1/leaderboards/{board}"
        return site.enter_context(connect(url, open_timeout=PATIENCE_SECONDS))

    site.callback(eventually, lambda: not Feed.running)
    return watch


def frame(socket):
    return json.loads(socket.recv(PATIENCE_SECONDS))


def test_anyone_gets_the_top_page_at_once_and_again_when_a_run_ends(site, watch, monkeypatch):
    monkeypatch.setattr(leaderboards, "UNPROMPTED_SECONDS", 600)
    socket = watch()
    empty = {"type": "leaderboard", "board": "2026-12-25", "count": 0, "results": [], "after": None}
    assert frame(socket) == empty
    alice = site.api.sign_up("Alice")
    run = site.connect(alice, alice.start())
    run.solve_next()
    run.command("resign")
    assert ranks(frame(socket)["results"]) == [(1, "Alice")]


def test_a_rush_of_scores_is_read_once_a_second_for_all_watchers(watch, monkeypatch):
    reads, read_top = [], leaderboards._read_top

    def noted(*board):
        reads.append(time.monotonic())
        return read_top(*board)

    monkeypatch.setattr(leaderboards, "_read_top", noted)
    sockets = [watch() for _ in range(3)]
    for score in range(30):
        result(f"p{score}", score)
    for socket in sockets:
        counts = [frame(socket)["count"]]
        while counts[-1] < 30:
            counts.append(frame(socket)["count"])
        assert len(counts) <= len(reads)
    assert min(later - earlier for earlier, later in pairwise(reads)) > 0.99


def test_a_change_with_no_hint_still_arrives(watch, monkeypatch):
    monkeypatch.setattr(leaderboards, "UNPROMPTED_SECONDS", 0.1)
    alice = result("Alice", 5)
    socket = watch("tower/all-time")
    assert ranks(frame(socket)["results"]) == [(1, "Alice")]
    alice.name = "Alicia"
    alice.save()
    assert ranks(frame(socket)["results"]) == [(1, "Alicia")]


def test_the_frame_says_where_the_next_page_starts(site, watch):
    crowd([(1, number) for number in range(52)])
    page = site.api.get(f"/leaderboards/tower/today?after={frame(watch())['after']}").json()
    assert ranks(page["results"]) == [(51, "p50"), (52, "p51")]


@pytest.mark.parametrize("board", ["chess/today", "tower/weekly", "tower/2027-01-01"])
def test_an_unknown_leaderboard_fails_the_handshake(watch, board):
    with pytest.raises(InvalidStatus, match="403"):
        watch(board)
