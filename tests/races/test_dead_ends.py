"""Nobody is left waiting in a room, or shut out of it."""

from io import BytesIO

import pytest
from python_calamine import CalamineWorkbook

from games.accounts.actions.deleting import delete_player
from games.accounts.models import Player
from games.races.models import GRACE, LONGEST_ABSENCE, Seat
from games.runs.models import Run
from tests.races.test_pages import browser_of
from tests.support.api import refusal
from tests.support.forms import form_on, new_browser
from tests.support.pages import words
from tests.support.play import play
from tests.support.rooms import column, open_room, room_of, start_race
from tests.support.server import eventually


def has_a_socket(name):
    return Seat.objects.get(player__name=name).away_since is None


def test_a_race_waits_for_an_open_run_socket_and_thirty_seconds_after_it_closes(site, clock):
    code, players = open_room(site.api, ["Ada", "Bob"], "die")
    runs = start_race(code, players, clock)
    socket = site.connect(players[1], runs[1])
    socket.solve_next()
    eventually(lambda: has_a_socket("Bob"))
    play(runs[0], solve=2)
    clock.shift(2 * LONGEST_ABSENCE)
    assert column(room_of(site.api, code), "done", "away") == [(True, False), (False, False)]

    socket.close()
    eventually(lambda: not has_a_socket("Bob"))
    clock.shift(GRACE)
    assert column(room_of(site.api, code), "done", "away") == [(True, False), (False, True)]
    clock.shift(LONGEST_ABSENCE - GRACE)
    room = room_of(site.api, code)
    assert (room["phase"], column(room, "name", "solved")) == ("finished", [("Ada", 2), ("Bob", 1)])
    result = words(browser_of("Bob").get(f"/runs/{runs[1]['id']}/result"))
    assert "You came 2nd of 2. This race ended without waiting" in result


def test_a_racer_who_keeps_calling_is_present(api, clock):
    code, players = open_room(api, ["Ada", "Bob"], "die")
    play(start_race(code, players, clock)[0], solve=1)
    for _ in range(3):
        clock.shift(LONGEST_ABSENCE / 2)
        assert room_of(players[1], code)["phase"] == "racing"


def test_a_race_in_which_everyone_is_away_goes_on(api, clock):
    code, players = open_room(api, ["Ada", "Bob"])
    start_race(code, players, clock)
    clock.shift(2 * LONGEST_ABSENCE)
    assert room_of(api, code)["phase"] == "racing"


def test_a_lease_that_a_restart_let_lapse_starts_the_wait_only_when_it_is_noticed(api, clock):
    code, players = open_room(api, ["Ada", "Bob"], "die")
    play(start_race(code, players, clock)[0], solve=1)
    Seat.objects.update(away_since=None, present_until=Run.objects.first().begins_at)
    clock.shift(2 * LONGEST_ABSENCE)
    assert room_of(api, code)["phase"] == "racing"
    clock.shift(LONGEST_ABSENCE)
    assert room_of(api, code)["phase"] == "finished"


@pytest.mark.parametrize("in_countdown", [False, True])
def test_the_host_ends_a_race_and_the_racers_sockets_hear_it(site, clock, in_countdown):
    code, players = open_room(site.api, ["Ada", "Bob"])
    runs = start_race(code, players, None if in_countdown else clock)
    socket = site.connect(players[1], runs[1])
    assert refusal(players[1].post(f"/rooms/{code}/end")) == (403, "not_host")
    assert players[0].post(f"/rooms/{code}/end").json()["phase"] == "finished"
    assert socket.state(1)["phase"] == "abandoned"
    assert "The host ended this race" in words(browser_of("Bob").get(f"/races/{code}"))


def test_nobody_ends_a_quick_match_or_removes_its_players(api):
    players = [api.guest(), api.guest()]
    room = [each.post("/rooms", {"game": "die", "quick": True}).json() for each in players][-1]
    assert refusal(players[0].post(f"/rooms/{room['code']}/end")) == (403, "not_allowed")
    seat = f"/rooms/{room['code']}/seats/{room['players'][1]['seat']}"
    assert refusal(players[0].delete(seat)) == (409, "wrong_moment")


def test_one_whom_the_host_removes_is_out_until_the_next_round(api, clock):
    code, (ada, bob, cy) = open_room(api, ["Ada", "Bob", "Cy"])
    seat = f"/rooms/{code}/seats/{room_of(api, code)['players'][2]['seat']}"
    assert refusal(bob.delete(seat)) == (403, "not_host")
    assert [ada.delete(seat).status_code for _ in range(2)] == [204, 204]
    assert refusal(cy.post(f"/rooms/{code}/players")) == (403, "removed")
    for step in ("start", "end", "rematch"):
        ada.post(f"/rooms/{code}/{step}")
    assert cy.post(f"/rooms/{code}/players").status_code == 201


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_latecomer_gets_a_seat_for_the_next_round_and_no_run_in_this(api, clock, has_ended):
    code, players = open_room(api, ["Ada", "Bob"])
    start_race(code, players, clock)
    if has_ended:
        players[0].post(f"/rooms/{code}/end")
    cy, client = api.sign_up("Cy"), new_browser(Player.objects.get(name="Cy"))
    form_on(client.get(f"/races/{code}"), "Take a seat for the next race").send(client)
    assert cy.post(f"/rooms/{code}/players").json()["run"] is None
    for step in ("end", "rematch", "start"):
        players[0].post(f"/rooms/{code}/{step}")
    assert room_of(cy, code)["run"]


def test_a_host_who_only_watched_is_offered_the_same_again(api, clock):
    code, players = open_room(api, ["Ada", "Bob", "Cy"])
    start_race(code, players, clock, play=False)
    for step in ("end", "rematch"):
        players[0].post(f"/rooms/{code}/{step}")
    start = form_on(browser_of("Ada").get(f"/races/{code}"), "Start the race")
    assert start.fields["watch"] == ["on"]


def test_a_button_of_an_earlier_round_does_nothing_and_its_podium_stays(api, clock):
    code, players = open_room(api, ["Ada", "Bob"])
    client = new_browser(Player.objects.get(name="Ada"))
    start = form_on(client.get(f"/races/{code}"), "Start the race")
    for step in ("start", "end", "rematch"):
        players[0].post(f"/rooms/{code}/{step}")
    assert "moved on to race 2" in client.get(start.send(client).url).text
    assert room_of(api, code)["phase"] == "lobby"
    assert client.get(f"/races/{code}?round=1").url == f"/races/{code}/1"


@pytest.mark.parametrize("gap", ["-", " ", " – ", "."])
def test_a_code_may_be_typed_in_groups(api, client, gap):
    code, _ = open_room(api, ["Ada"])
    typed = gap.join([code[:4], code[4:8], code[8:]]).upper()
    assert client.get("/races", {"code": typed}).url == f"/races/{code}"


def test_the_standings_download_as_a_workbook_with_names_as_text(api, client):
    code, players = open_room(api, ["007", "1E5"])
    for step in ("start", "end"):
        players[0].post(f"/rooms/{code}/{step}")
    file = BytesIO(client.get(f"/races/{code}/1.xlsx").content)
    table = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).to_python()
    assert [row[1] for row in table] == ["name", "007", "1E5"]


@pytest.mark.parametrize("log", ["nonsense", "m5=12 "])
def test_a_racer_whose_log_cannot_be_read_can_still_be_deleted(api, clock, log):
    code, players = open_room(api, ["Ada", "Bob"])
    Run.objects.filter(pk=start_race(code, players, clock)[1]["id"]).update(log=log)
    delete_player(Player.objects.get(name="Bob"))
    assert not Player.objects.filter(name="Bob").exists()
