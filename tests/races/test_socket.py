import asyncio
import json
from datetime import timedelta
from unittest.mock import ANY

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.races.actions.presence import SOCKET_LEASE
from games.races.models import GRACE, RACE_LENGTH, Race, Seat
from games.races.sockets import feeds as room_feeds
from games.races.sockets.consumer import RoomSocket
from games.races.sockets.feeds import feeds
from tests.support.rooms import RoomClient, column, open_room, room_of, start_race
from tests.support.server import eventually

SECOND = timedelta(seconds=1)


@pytest.fixture
def watch(site):
    site.callback(eventually, lambda: not feeds.by_room)
    return lambda api, code: site.enter_context(RoomClient(api, code))


def close_tab(client, name):
    """Close the socket, and wait until the server has cut the player's lease short."""
    client.close()
    seat = Seat.objects.filter(player__name=name)
    eventually(lambda: seat.filter(present_until__lte=timezone.now() + GRACE).exists())


def test_the_lobby_is_pushed_as_the_api_gives_it(site, watch):
    code, (ada,) = open_room(site.api, ["Ada"])
    host, stranger = watch(ada, code), watch(site.api, code)
    assert host.until() == room_of(ada, code)

    site.api.sign_up("Bob").post(f"/rooms/{code}/players")

    assert stranger.until(lambda room: len(room["players"]) == 2) == room_of(site.api, code)


def test_an_unknown_room_fails_the_handshake(site, watch):
    with pytest.raises(InvalidStatus, match="403"):
        watch(site.api, "abcdefghjkmn")


def test_a_sync_is_answered_with_the_room(site, watch):
    code, _ = open_room(site.api, ["Ada"])
    watcher = watch(site.api, code)
    room = watcher.until()
    watcher.socket.send(json.dumps({"type": "sync"}))

    assert watcher.until() == room


def test_no_puzzle_is_given_before_the_start(site, monkeypatch, clock):
    monkeypatch.setattr("games.races.actions.races.COUNTDOWN", timedelta(minutes=2))
    code, players = open_room(site.api, ["Ada", "Bob"])
    client = site.connect(players[0], start_race(code, players)[0])
    client.send("next", seq=1)

    assert client.error() == (1, "wrong_phase")
    assert client.run["puzzle"] is None
    clock.shift(timedelta(minutes=2))
    assert client.command("next")["puzzle"]


def test_watchers_see_progress_and_never_a_puzzle_or_a_move(site, watch, clock):
    code, (ada, bob) = open_room(site.api, ["Ada", "Bob"])
    rival = watch(bob, code)
    runs = start_race(code, [ada, bob], clock)
    assert rival.until_phase("racing")["run"] == runs[1]["id"]
    client = site.connect(ada, runs[0])
    client.solve_next()
    client.command("next")
    client.command("skip")

    room = rival.until(lambda room: room["standings"][0]["lives"] == 2)

    assert column(room, "name", "number", "score", "lives") == [("Ada", 2, 2, 2), ("Bob", 0, 0, 3)]
    for secret in ("heights", "moves", "seed", Race.objects.get().puzzle_set.seed, runs[0]["id"]):
        assert secret not in "".join(rival.heard)


def test_progress_is_pushed_without_waiting_for_a_poll(site, watch, clock, monkeypatch):
    monkeypatch.setattr(room_feeds, "POLL_SECONDS", 3600)
    code, players = open_room(site.api, ["Ada", "Bob"])
    watcher = watch(site.api, code)
    watcher.until()
    runs = start_race(code, players, clock)
    watcher.until(lambda room: room["total"])
    site.connect(players[1], runs[1]).solve_next()

    assert (
        watcher.until(lambda room: room["standings"][0]["score"])["standings"][0]["name"] == "Bob"
    )


def test_the_end_is_pushed_though_every_racer_has_gone(site, watch, clock):
    code, players = open_room(site.api, ["Ada", "Bob"])
    start_race(code, players, clock)
    watcher = watch(site.api, code)
    watcher.until_phase("racing")
    clock.shift(RACE_LENGTH + 5 * SECOND)

    assert column(watcher.until_phase("finished"), "done") == [(True,), (True,)]


def test_another_hosts_while_the_hosts_tab_is_closed(site, watch, clock):
    code, (ada, _) = open_room(site.api, ["Ada", "Bob"])
    host, watcher = watch(ada, code), watch(site.api, code)
    host.until()
    close_tab(host, "Ada")
    clock.shift(GRACE + SECOND)

    room = watcher.until(lambda room: room["host"] == "Bob")
    assert room["players"][0] == {"name": "Ada", "present": False, "seat": ANY}
    watch(ada, code)
    watcher.until(lambda room: room["host"] == "Ada")


def test_an_open_socket_keeps_its_player_present(site, watch, clock, monkeypatch):
    monkeypatch.setattr(room_feeds, "RENEW_SECONDS", 0.05)
    code, (ada,) = open_room(site.api, ["Ada"])
    watch(ada, code).until()
    clock.shift(SOCKET_LEASE * 10)

    eventually(lambda: room_of(site.api, code)["host"] == "Ada")


def test_a_quick_match_waits_out_a_closed_tab_and_starts_on_its_return(site, watch):
    ada, quick = site.api.sign_up("Ada"), {"game": "die", "quick": True}
    code = ada.post("/rooms", quick).json()["code"]
    waiting = watch(ada, code)
    waiting.until()
    close_tab(waiting, "Ada")
    bob = site.api.guest()

    assert bob.post("/rooms", quick).json()["phase"] == "lobby"
    watch(bob, code)
    assert watch(ada, code).until(lambda room: room["run"])["quick"]


def test_signing_out_closes_the_socket(site, watch):
    code, (ada,) = open_room(site.api, ["Ada"])
    client = watch(ada, code)
    client.until()
    ada.delete("/sessions/current")

    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda room: False)
    assert closed.value.rcvd.code == 4401


def test_a_stalled_watcher_delays_nobody_and_then_skips_to_the_present(
    site, watch, clock, monkeypatch
):
    code, (ada, bob) = open_room(site.api, ["Ada", "Bob"])
    runs = start_race(code, [ada, bob], clock)
    stalled, rival = watch(site.api, code), watch(bob, code)
    stalled.until()
    send, buffer = RoomSocket.send_json, {"full": True}

    async def send_when_writable(socket, frame):
        """What the server does while a client's buffer is full."""
        while socket.player_id is None and buffer["full"]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await send(socket, frame)

    monkeypatch.setattr(RoomSocket, "send_json", send_when_writable)
    client = site.connect(ada, runs[0])
    for solved in range(1, 6):
        client.solve_next()
        rival.until(lambda room, solved=solved: room["standings"][0]["solved"] == solved)
    buffer["full"] = False

    stalled.until(lambda room: room["standings"][0]["solved"] == 5)
    assert len(stalled.heard) <= 3
