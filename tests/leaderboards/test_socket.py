import json
import threading
import time
from itertools import pairwise

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from games.leaderboards import feeds
from tests.support.leaderboards import crowd, ranks, result
from tests.support.server import eventually
from tests.support.sockets import PATIENCE_SECONDS


@pytest.fixture
def watch(site):
    def watch(board="tower/today"):
        url = f"{site.url.replace('http', 'ws', 1)}/ws/v1/leaderboards/{board}"
        return site.enter_context(connect(url, open_timeout=PATIENCE_SECONDS))

    site.callback(eventually, lambda: not feeds.feeds.by_board)
    return watch


def frame(socket):
    return json.loads(socket.recv(PATIENCE_SECONDS))


def test_anyone_gets_the_top_page_at_once_and_again_when_a_run_ends(site, watch, monkeypatch):
    monkeypatch.setattr(feeds, "UNPROMPTED_SECONDS", 600)
    socket = watch()
    empty = {"type": "leaderboard", "board": "2026-12-25", "count": 0, "results": [], "after": None}
    assert frame(socket) == empty
    alice = site.api.sign_up("Alice")
    run = site.connect(alice, alice.start())
    run.solve_next()
    run.command("resign")
    assert ranks(frame(socket)["results"]) == [(1, "Alice")]


def test_a_rush_of_scores_is_read_once_a_second_for_all_watchers(watch, monkeypatch):
    reads, read_top = [], feeds._read_top

    def noted(*board):
        reads.append(time.monotonic())
        return read_top(*board)

    monkeypatch.setattr(feeds, "_read_top", noted)
    sockets = [watch() for _ in range(3)]
    for score in range(30):
        result(f"p{score}", score)
    for socket in sockets:
        counts = [frame(socket)["count"]]
        while counts[-1] < 30:
            counts.append(frame(socket)["count"])
        assert len(counts) <= len(reads)
    assert min(later - earlier for earlier, later in pairwise(reads)) > 0.99


def test_a_change_with_no_notification_still_arrives(watch, monkeypatch):
    monkeypatch.setattr(feeds, "UNPROMPTED_SECONDS", 0.1)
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


def test_many_old_leaderboards_take_turns_and_todays_never_waits(watch, monkeypatch):
    monkeypatch.setattr(feeds, "UNPROMPTED_SECONDS", 0)
    monkeypatch.setattr(feeds, "OLD_BOARDS_A_TURN", 2)
    old = [f"{year}-01" for year in range(1990, 1996)]
    for board in ["today", *old]:
        frame(watch(f"tower/{board}"))
    reads, read_top = [], feeds._read_top
    monkeypatch.setattr(
        feeds, "_read_top", lambda *board: reads.append(board[1]) or read_top(*board)
    )

    eventually(lambda: reads.count("today") >= 5)

    turns = [turn.split() for turn in " ".join(reads).split("today")[1:4]]
    assert [len(turn) for turn in turns] == [2, 2, 2]
    assert sorted(board for turn in turns for board in turn) == old


def test_an_error_in_a_read_is_logged_and_the_feed_goes_on(watch, monkeypatch, caplog):
    monkeypatch.setattr(feeds, "UNPROMPTED_SECONDS", 0)
    socket = watch()
    assert frame(socket)["count"] == 0
    with monkeypatch.context() as fault:
        fault.setattr(feeds, "settled_leaderboard", None)
        eventually(lambda: "tower/today could not be read" in caplog.text)
        with pytest.raises(ConnectionClosedError, match="1011"):
            frame(watch("die/today"))
    result("Alice", 5)
    assert frame(socket)["count"] == 1
    assert frame(watch("die/today"))["count"] == 0


def test_a_leaderboard_that_waits_for_its_day_to_close_holds_up_no_other(site, watch, monkeypatch):
    monkeypatch.setattr(feeds, "UNPROMPTED_SECONDS", 0)
    sockets = [watch("die/today"), watch("tower/today")]
    assert [frame(socket)["count"] for socket in sockets] == [0, 0]
    closed, waits, read_top = threading.Event(), [], feeds._read_top
    site.callback(closed.set)

    def slowly_for_die(game, board):
        if game == "die":
            waits.append(board)
            closed.wait(10 * PATIENCE_SECONDS)
        return read_top(game, board)

    monkeypatch.setattr(feeds, "_read_top", slowly_for_die)
    eventually(lambda: waits)
    for count, name in enumerate(["Alice", "Bob"], 1):
        result(name, 5)
        assert frame(sockets[1])["count"] == count
    assert waits == ["today"]
