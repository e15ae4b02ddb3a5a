from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.accounts.models import Player
from games.races.actions.rooms import PRIVATE_LEASE, QUICK_LEASE, delete_unused_rooms
from games.races.models import Race, Room, Seat
from tests.support.api import refusal
from tests.support.rooms import PAST_THE_COUNTDOWN, column, open_room, room_of, start_race

SECOND = timedelta(seconds=1)


def quick_match(player, game="tower"):
    response = player.post("/rooms", {"game": game, "quick": True})
    assert response.status_code == 201, response.content
    return response.json()


def test_a_new_room_seats_its_caller_as_host(api):
    response = api.sign_up("Ada").post("/rooms", {"game": "die"})
    room = response.json()

    assert response.status_code == 201
    assert (room["game"], room["phase"], room["run"], room["host"]) == ("die", "lobby", None, "Ada")
    assert column(room, "rank", "name", "score", "time_ms") == [(1, "Ada", 0, 0)]
    assert room_of(api, room["code"].upper()) == {**room, "you": None}


@pytest.mark.parametrize("body", [{}, {"game": "chess"}, {"game": "die", "quick": "perhaps"}])
def test_a_room_needs_a_game(api, body):
    assert refusal(api.guest().post("/rooms", body)) == (400, "bad_input")


@pytest.mark.parametrize("code", ["abcdefghjkmn", "x", "%00", "é" * 12])
@pytest.mark.parametrize("route", ["players", "start", "rematch"])
def test_an_unknown_code_is_not_found(api, code, route):
    assert refusal(api.get(f"/rooms/{code}")) == (404, "not_found")
    assert refusal(api.guest().post(f"/rooms/{code}/{route}")) == (404, "not_found")


def test_a_seat_needs_a_known_caller(api):
    code, _ = open_room(api, ["Ada"])

    assert refusal(api.post(f"/rooms/{code}/players"))[0] == 401


def test_joining_twice_takes_one_seat(api):
    code, (_, bob) = open_room(api, ["Ada", "Bob"])
    again = bob.post(f"/rooms/{code}/players")

    assert again.status_code == 200
    assert [player["name"] for player in again.json()["players"]] == ["Ada", "Bob"]


def test_sixty_joining_at_once_fill_exactly_fifty_seats(site):
    code, _ = open_room(site.api, ["Ada"])
    guests = [site.api.guest() for _ in range(60)]
    with ThreadPoolExecutor(60) as pool:
        responses = list(pool.map(lambda guest: guest.post(f"/rooms/{code}/players"), guests))

    refused = [refusal(response) for response in responses if response.status_code != 201]
    assert refused == [(409, "room_full")] * 11
    assert sorted(Seat.objects.values_list("number", flat=True)) == list(range(1, 51))


@pytest.mark.parametrize("number", [0, 1, 51])
def test_the_database_itself_caps_the_seats(api, number):
    open_room(api, ["Ada"])
    seat = Seat(room=Room.objects.get(), number=number, present_until=timezone.now())
    seat.player = Player.objects.create(name="Bob")

    with pytest.raises(IntegrityError), transaction.atomic():
        seat.save()


def test_a_full_room_gives_an_absent_players_seat_away(api, monkeypatch, clock):
    monkeypatch.setattr("games.races.actions.rooms.SEATS", 2)
    code, (ada, _) = open_room(api, ["Ada", "Bob"])
    clock.shift(PRIVATE_LEASE + SECOND)
    room_of(ada, code)

    room = api.sign_up("Cy").post(f"/rooms/{code}/players").json()

    assert column(room, "name") == [("Ada",), ("Cy",)]


def test_only_the_host_starts_and_only_with_a_rival(api):
    code, (ada,) = open_room(api, ["Ada"])
    bob = api.sign_up("Bob")

    assert refusal(ada.post(f"/rooms/{code}/start")) == (409, "too_few_players")
    assert refusal(bob.post(f"/rooms/{code}/start")) == (403, "not_host")
    bob.post(f"/rooms/{code}/players")
    assert refusal(bob.post(f"/rooms/{code}/start")) == (403, "not_host")
    room = ada.post(f"/rooms/{code}/start").json()
    assert room["phase"] == "countdown"
    assert ada.get(f"/runs/{room['run']}").json()["mode"] == "race"
    assert refusal(ada.post(f"/rooms/{code}/start")) == (409, "wrong_moment")


def test_a_seat_taken_once_the_countdown_has_begun_brings_no_run(api):
    code, players = open_room(api, ["Ada", "Bob"])
    start_race(code, players)

    room = api.guest().post(f"/rooms/{code}/players").json()
    assert (room["run"], len(room["players"]), len(room["standings"])) == (None, 3, 2)


def test_the_next_in_line_hosts_when_the_host_leaves(api):
    code, (ada, bob, _) = open_room(api, ["Ada", "Bob", "Cy"])

    assert ada.delete(f"/rooms/{code}/players/me").status_code == 204
    assert ada.post(f"/rooms/{code}/players").json()["host"] == "Bob"
    assert bob.post(f"/rooms/{code}/start").status_code == 200


def test_the_next_in_line_hosts_when_the_host_is_deleted(api):
    code, (ada, _) = open_room(api, ["Ada", "Bob"])
    ada.delete("/me")

    assert room_of(api, code)["host"] == "Bob"


def test_a_racer_must_resign_before_leaving(api):
    code, players = open_room(api, ["Ada", "Bob"])
    start_race(code, players)

    assert refusal(players[1].delete(f"/rooms/{code}/players/me")) == (409, "wrong_moment")


def test_one_who_was_away_at_the_start_can_join_late(api, clock):
    code, (ada, bob, cy) = open_room(api, ["Ada", "Bob", "Cy"])
    clock.shift(PRIVATE_LEASE + SECOND)
    room_of(bob, code)
    start_race(code, [ada, bob], clock)

    assert room_of(cy, code)["run"] is None
    room = cy.post(f"/rooms/{code}/players").json()
    assert room["run"]
    assert cy.post(f"/rooms/{code}/players").json()["run"] == room["run"]
    assert len(room["standings"]) == 3


def test_a_host_may_only_watch(api):
    code, players = open_room(api, ["Ada", "Bob", "Cy"])
    runs = start_race(code, players, play=False)

    assert [bool(run["id"]) for run in runs] == [False, True, True]


def test_a_guest_who_signs_in_keeps_seat_hosting_and_run(api):
    api.sign_up("Ada")
    guest, bob = api.guest(), api.sign_up("Bob")
    code = guest.post("/rooms", {"game": "tower"}).json()["code"]
    bob.post(f"/rooms/{code}/players")
    run, _ = start_race(code, [guest, bob])

    room = room_of(guest.sign_in("Ada"), code)

    assert (room["you"], room["host"], room["run"]) == ("Ada", "Ada", run["id"])


def test_a_quick_match_starts_after_a_second_player_arrives(api, clock):
    ada, bob, cy, dee = (api.guest() for _ in range(4))
    first = quick_match(ada)
    code = first["code"]

    assert (first["phase"], quick_match(ada)["phase"]) == ("lobby", "lobby")
    assert refusal(ada.post(f"/rooms/{code}/start")) == (409, "wrong_moment")
    assert quick_match(dee, "die")["code"] != code
    for player in (bob, cy):
        room = quick_match(player)
        assert (room["code"], room["phase"], bool(room["run"])) == (code, "countdown", True)
    clock.shift(PAST_THE_COUNTDOWN)
    assert room_of(ada, code)["phase"] == "racing"
    assert quick_match(dee)["code"] != code


def test_a_quick_match_does_not_start_against_one_who_has_gone(api, clock):
    ada, bob = api.guest(), api.guest()
    code = quick_match(ada)["code"]
    clock.shift(QUICK_LEASE + SECOND)

    assert quick_match(bob)["phase"] == "lobby"
    assert room_of(ada, code)["phase"] == "countdown"


def test_a_crowd_asking_for_a_quick_match_all_get_one_race_each(site):
    guests = [site.api.guest() for _ in range(12)]
    with ThreadPoolExecutor(12) as pool:
        codes = [room["code"] for room in pool.map(quick_match, guests)]

    rooms = [room_of(guest, code) for guest, code in zip(guests, codes, strict=True)]
    # On a slow machine the last may arrive after the doors have closed, and wait alone.
    assert sum(room["run"] is None for room in rooms) <= 1
    assert Race.objects.count() == len({room["code"] for room in rooms if room["run"]})
    assert Seat.objects.count() == 12


def test_only_rooms_that_never_raced_are_swept_away(api, clock):
    open_room(api, ["Ada"])
    raced, players = open_room(api, ["Bob", "Cy"])
    start_race(raced, players)
    attended, (dee,) = open_room(api, ["Dee"])
    clock.shift(timedelta(days=8))
    room_of(dee, attended)

    delete_unused_rooms()

    assert set(Room.objects.values_list("code", flat=True)) == {raced, attended}
