import csv
from io import StringIO

import pytest
from django.urls import reverse

from games.accounts.models import Player
from games.races.models import Race
from tests.support.pages import visiting_as
from tests.support.play import play
from tests.support.rooms import draft_opened_by, open_room, room_of, start_race


def browser_of(name):
    return visiting_as(Player.objects.get(name=name))


@pytest.fixture
def finished(api, clock):
    """The code, the players and the runs of a race that Zoë won."""
    code, players = open_room(api, ["Ada", "Zoë"])
    runs = start_race(code, players, clock)
    play(runs[0], solve=1)
    play(runs[1], solve=2)
    return code, players, [run["id"] for run in runs]


def test_looking_at_a_room_takes_no_seat_and_one_tap_does(api, client):
    code, _ = open_room(api, ["Ada"])

    assert "Join the race" in client.get(f"/races/{code}").text
    assert Player.objects.count() == 1
    assert "Leave" in client.post(f"/races/{code}/join", follow=True).text
    assert len(room_of(api, code)["players"]) == 2


def test_a_typed_code_may_have_spaces_and_capitals(api, client):
    code, _ = open_room(api, ["Ada"])

    assert client.get("/races", {"code": f" {code[:4]} {code[4:].upper()}"}).url == f"/races/{code}"
    wrong = client.get("/races", {"code": "<b>\0"})
    assert wrong.status_code == 404
    assert "There is no room with that code." in wrong.text
    assert "<b>" not in wrong.text


@pytest.mark.parametrize("action", ["join", "leave", "start", "rematch"])
def test_an_unknown_room_is_not_found_and_makes_no_guest(db, client, action):
    assert client.post(f"/races/abcdefghjkmn/{action}").status_code == 404
    assert not Player.objects.exists()


def test_a_late_press_leads_back_to_the_room_with_the_reason(api, client):
    code, players = open_room(api, ["Ada", "Bob"])
    start_race(code, players)

    assert "a seat for the next race" in client.post(f"/races/{code}/join", follow=True).text
    assert "host can do that" in client.post(f"/races/{code}/rematch", follow=True).text


def test_a_racer_is_sent_to_the_board_but_their_projector_is_not(api):
    code, players = open_room(api, ["Ada", "Bob"])
    run, _ = start_race(code, players)
    ada, board = browser_of("Ada"), f"/runs/{run['id']}/race"

    assert ada.get(f"/races/{code}").url == board
    assert ada.get(f"/runs/{run['id']}/play").url == board
    assert browser_of("Bob").get(board).status_code == 404
    for path in (board, f"/races/{code}/screen"):
        page = ada.get(path)
        assert page.status_code == 200
        assert "heights" not in page.text
        assert Race.objects.get().puzzle_set.seed not in page.text


def test_only_curators_are_offered_saved_sets(api):
    code, _ = open_room(api, ["Ada", "Bob"])
    draft = draft_opened_by("Ada")
    assert "Friday" not in browser_of("Bob").get(f"/races/{code}").text

    ada = browser_of("Ada")
    assert "Friday" in ada.get(f"/races/{code}").text
    assert ada.post(f"/races/{code}/start", {"draft": "first"}).status_code == 400
    ada.post(f"/races/{code}/start", {"draft": draft.pk})
    assert Race.objects.get().puzzle_set.draft == draft


def test_the_podium_leads_to_everyones_replay(finished, client):
    code, _, run_ids = finished
    page = client.get(f"/races/{code}").text

    for run_id in run_ids:
        assert f'href="/runs/{run_id}/review"' in page
        assert client.get(f"/runs/{run_id}/review").status_code == 200


def test_standings_download_as_csv_with_names_as_text(finished, client):
    code, _, (ada, zoe) = finished
    Player.objects.filter(name="Ada").update(name="=1+1")
    text = client.get(f"/races/{code}/1.csv").content.decode("utf-8-sig")

    assert list(csv.reader(StringIO(text))) == [
        ["rank", "name", "score", "solved", "time_ms", "run"],
        ["1", "Zoë", "4", "2", "2000", zoe],
        ["2", "'=1+1", "2", "1", "1000", ada],
    ]


def test_a_races_standings_outlast_the_rematch_but_do_not_come_early(finished, client):
    code, players, _ = finished
    players[0].post(f"/rooms/{code}/rematch")
    assert f'href="/races/{code}/1"' in client.get(f"/races/{code}").text
    start_race(code, players)

    assert "Zoë" in client.get(f"/races/{code}/1").text
    for path in ("2", "2.csv", "0", "9" * 30):
        assert client.get(f"/races/{code}/{path}").status_code == 404


def test_a_public_run_does_not_give_its_rooms_code_away(finished, client):
    code, _, (ada, _) = finished
    result = reverse("result", kwargs={"run_id": ada})

    assert code in browser_of("Ada").get(result).text
    assert "ghost" in client.get(result).text
    assert code not in client.get(result).text
