import re
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.accounts.actions.credentials import issue_token
from games.accounts.models import Player, Token
from games.infra.signals import ask, tidying
from games.races.actions.rooms import open_room
from games.races.models import Seat
from games.urls import urlpatterns
from tests.support.api import PASSWORD, Api, refusal
from tests.support.pages import words
from tests.support.play import account
from tests.support.rooms import RoomClient

DAY = timedelta(days=1)
SAMPLES = {"int": "1", "uuid": "00000000-0000-0000-0000-000000000000"}


def changing_routes():
    for pattern in urlpatterns:
        route = re.sub(r"<(\w+).*?>", lambda slot: SAMPLES.get(slot[1], "x"), str(pattern.pattern))
        for method in ("post", "put", "patch", "delete"):
            if hasattr(pattern.callback.view_class, method):
                yield method.upper(), f"/{route}"


def test_the_page_makes_and_lists_a_limited_token(laptop, clock):
    fields = {"label": "Wall", "lasts": 7, "read_only": "on", "current_password": PASSWORD}
    page = laptop.post("/account/tokens", fields, follow=True)
    assert re.search("Wall Read-only Made 25 Dec 2026, 12:00 Expires 1 Jan 2027", words(page))
    clock.shift(7 * DAY)
    assert "Expired 1 Jan 2027, 12:00" in words(laptop.get("/account/tokens"))


@pytest.mark.parametrize("lasts", ["0", "-1", "9" * 30, "soon"])
def test_a_lifetime_that_is_not_offered_makes_no_token(laptop, lasts):
    fields = {"label": "Wall", "lasts": lasts, "current_password": PASSWORD}
    assert "Select a valid choice" in words(laptop.post("/account/tokens", fields))
    assert not Token.objects.exists()


def test_a_read_only_token_reads_and_is_refused_by_every_route_that_changes(alice):
    reader = Api(token=issue_token(alice, read_only=True))
    routes = set(changing_routes()) - {("POST", "/guests")}  # That one ignores its caller.
    assert {("POST", "/runs"), ("DELETE", "/me"), ("POST", "/sessions")} < routes
    for method, route in routes:
        assert refusal(reader.request(method, route, {})) == (403, "read_only_token"), route
    assert reader.get("/me").json()["name"] == "Alice"


def test_a_read_only_token_takes_no_run_and_keeps_no_seat(site):
    player = site.api.sign_up("Alice")
    alice, run = Player.objects.get(), player.start()
    playing, reader = site.connect(player, run), Api(site.url, issue_token(alice, read_only=True))
    with pytest.raises(InvalidStatus, match="403"):
        site.connect(reader, run)
    assert playing.command("next")["seq"] == 1
    room = open_room(alice, "tower")
    seat = Seat.objects.values().get()
    with RoomClient(reader, room.code) as watching:
        assert watching.until()["phase"] == "lobby"
        assert Seat.objects.values().get() == seat


def test_an_expired_token_is_told_so_for_a_week_and_then_tidied_away(alice, clock):
    brief, lasting = (Api(token=issue_token(alice, lasts=each)) for each in (DAY, None))
    assert brief.start()["phase"] == "ready"
    clock.shift(DAY)
    ask(tidying)
    answer = brief.get("/me")
    assert refusal(answer) == (401, "token_expired")
    assert "expired at 26 Dec 2026, 12:00 UTC" in answer.json()["message"]
    clock.shift(7 * DAY)
    ask(tidying)
    assert refusal(brief.get("/me")) == (401, "unknown_caller")
    assert lasting.get("/me").status_code == 200


def test_a_banned_players_limited_token_is_refused(alice):
    reader = Api(token=issue_token(alice, read_only=True))
    Player.objects.update(is_banned=True)
    assert refusal(reader.get("/me")) == (403, "banned")


def test_a_move_after_the_expiry_closes_the_socket_and_is_not_stored(site, clock):
    alice = account("Alice")
    brief = Api(site.url, issue_token(alice, lasts=timedelta(hours=1)))
    run = brief.start()
    playing = site.connect(brief, run)
    clock.shift(timedelta(hours=1))
    playing.send("next", seq=1)
    assert playing.close_code() == 4401
    assert alice.runs.get().seq == 0
    with pytest.raises(InvalidStatus, match="403"):
        site.connect(brief, run)


def test_silent_sockets_close_at_the_expiry_too(site, clock, monkeypatch):
    monkeypatch.setattr("games.accounts.sockets._LONGEST_SLEEP_SECONDS", 0.02)
    alice = account("Alice")
    brief = Api(site.url, issue_token(alice, lasts=timedelta(minutes=5)))
    playing = site.connect(brief, brief.start())
    with RoomClient(brief, open_room(alice, "tower").code) as seated:
        seated.until()
        clock.move_to(timezone.now() + timedelta(minutes=5))
        with pytest.raises(ConnectionClosed) as closed:
            seated.until(lambda room: False)
    assert (closed.value.rcvd.code, playing.close_code()) == (4401, 4401)
