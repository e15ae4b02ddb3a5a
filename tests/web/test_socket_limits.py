from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.web.sockets.base import SOCKETS_A_PLAYER, open_sockets
from tests.support.server import eventually


def flood(client, frames):
    with suppress(ConnectionClosed):
        for _ in range(frames):
            client.send("sync")


def test_a_flood_closes_the_socket(site):
    _, client = site.join()
    flood(client, 10_000)
    assert client.close_code() == 4429


def test_a_flood_is_served_with_the_limits_off(site, settings):
    settings.FEWEST_RATE_LIMITS = False
    _, client = site.join()
    flood(client, 3000)
    assert client.command("next")["phase"] == "playing"


def test_a_player_has_only_so_many_sockets(site, toy):
    guest = site.api.guest()
    for _ in range(SOCKETS_A_PLAYER):
        client = site.connect(guest, guest.start(toy.name, "practice"))

    with pytest.raises(ConnectionClosed) as closed:
        site.connect(guest, client.run)
    assert closed.value.rcvd.code == 4429
    assert client.command("next")["phase"] == "playing"


def test_an_address_has_only_so_many_sockets_and_a_closed_one_makes_room(site, monkeypatch):
    monkeypatch.setattr("games.web.sockets.base.SOCKETS_AN_ADDRESS", 1)
    _, first = site.join()
    with pytest.raises(ConnectionClosed) as closed:
        site.join()
    assert closed.value.rcvd.code == 4429

    first.close()
    eventually(lambda: not open_sockets)
    assert site.join()[1].run["phase"] == "ready"
