from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from games.dailies.actions.days import today
from games.runs.limits import NEW_RUNS
from games.runs.models import Run
from tests.support.api import refusal
from tests.support.play import play

A_DAY = timedelta(days=1)


def start(caller, **body):
    return caller.post("/runs", {"game": "tower", "mode": "practice", **body})


def test_a_new_daily_has_revealed_nothing(api):
    response = start(api.guest(), mode="daily")
    expected = {
        **{"game": "tower", "mode": "daily", "day": "2026-12-25", "seq": 0, "phase": "ready"},
        **{"score": 0, "lives": 3, "time_ms": 0, "number": 0, "moves": []},
        **{"puzzle": None, "remaining_ms": None, "last": None},
    }
    assert response.status_code == 201
    assert response.json().items() >= expected.items()


def test_asking_again_gives_the_same_daily_even_once_it_has_ended(api):
    guest = api.guest()
    run = play(guest.start(), solve=1)
    again = start(guest, mode="daily")
    assert (again.status_code, again.json()["id"], again.json()["score"]) == (200, run.id, 2)


def test_each_game_and_each_day_has_its_own_daily(api, clock):
    guest = api.guest()
    ids = {guest.start("tower")["id"], guest.start("die")["id"]}
    clock.shift(A_DAY)
    assert len({*ids, guest.start("tower")["id"]}) == 3


def test_twenty_parallel_requests_start_one_daily(site):
    guest = site.api.guest()
    with ThreadPoolExecutor(20) as pool:
        responses = list(pool.map(lambda _: start(guest, mode="daily"), range(20)))
    assert sorted(response.status_code for response in responses) == [200] * 19 + [201]
    assert {response.json()["id"] for response in responses} == {Run.objects.get().id}


def test_practice_is_on_a_fresh_set_each_time(api):
    guest = api.guest()
    first, second = guest.start("die", "practice"), guest.start("die", "practice")
    assert (first["day"], first["lives"]) == (None, None)
    assert first["id"] != second["id"]
    assert len(set(Run.objects.values_list("puzzle_set__seed"))) == 2


@pytest.mark.parametrize(("start_at", "balls", "limit_ms"), [(9, 4, 29_854), (23, 5, 14_559)])
def test_tower_practice_starts_at_a_later_ball_and_is_no_best(api, start_at, balls, limit_ms):
    guest = api.guest()
    begun = guest.start("tower", "practice", start_at=start_at)
    attempt = play(begun, solve=1).live().state.last.attempt
    assert sum(map(len, attempt.description["start"])) == balls
    assert (attempt.time_limit_ms, begun["total"]) == (limit_ms, 61 - start_at)
    assert guest.get("/me").json()["games"]["tower"]["best"] is None


def test_a_friend_practises_on_the_same_set_once_its_run_has_ended(api):
    ada, friend = api.guest(), api.guest()
    original = ada.start("tower", "practice", start_at=9)
    assert refusal(start(friend, same_set_as=original["id"])) == (404, "not_found")
    assert refusal(start(ada, same_set_as=original["id"])) == (409, "set_not_public")
    original = play(original, solve=1)
    copy = play(friend.start("tower", "practice", same_set_as=original.id), solve=2)
    assert (copy.puzzle_set, copy.offset, copy.mode) == (original.puzzle_set, 8, "practice")
    assert not copy.fresh
    assert refusal(start(friend, game="die", same_set_as=original.id)) == (400, "bad_input")


def test_a_daily_cannot_be_practised_before_it_closes(api, clock):
    ada = api.guest()
    run = play(ada.start(), solve=1)
    assert refusal(start(ada, same_set_as=run.id)) == (409, "set_not_public")
    clock.shift(A_DAY)
    assert start(ada, same_set_as=run.id).json()["mode"] == "archive"


def test_an_archive_run_plays_a_closed_day_unranked(api, clock):
    day, ada = today("tower"), api.sign_up("Ada")
    clock.move_to(day.closes_at - timedelta(minutes=1))
    assert refusal(start(ada, mode="archive", day="2026-12-25")) == (409, "day_not_closed")
    clock.move_to(day.closes_at)
    run = play(ada.start("tower", "archive", day="2026-12-25"), solve=3)
    assert (run.puzzle_set, run.score) == (day.puzzle_set, 7)
    assert not Run.objects.ranked().exists()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"game": "chess"}, 400, "game"),
        ({"game": ["tower"]}, 400, "game"),
        ({"mode": "race"}, 400, "mode"),
        ({"mode": None}, 400, "mode"),
        ({"start_at": 10}, 400, "1 or 9 or 23"),
        ({"game": "die", "start_at": 9}, 400, "starts at puzzle 1."),
        ({"same_set_as": 7}, 400, "same_set_as"),
        ({"same_set_as": "nothing"}, 404, "no such run"),
        ({"mode": "archive"}, 400, "day"),
        ({"mode": "archive", "day": 20261224}, 400, "day"),
        ({"mode": "archive", "day": "2026-02-30"}, 400, "YYYY-MM-DD"),
        ({"mode": "archive", "day": "2026-12-24"}, 404, "no Tower daily"),
        ({"mode": "archive", "day": "2026-12-26"}, 404, "not opened"),
    ],
)
def test_a_bad_start_names_its_cause(api, body, status, cause):
    response = start(api.guest(), **body)
    assert refusal(response)[0] == status
    assert cause in response.json()["message"]
    assert not Run.objects.exists()


def test_a_client_cannot_report_a_score(api):
    assert start(api.guest(), score=500, lives=9).json()["score"] == 0


def test_starting_needs_a_caller(api):
    assert refusal(start(api)) == (401, "unknown_caller")


def test_starting_is_rate_limited(api, monkeypatch):
    monkeypatch.setattr("games.runs.api.runs.NEW_RUNS", NEW_RUNS._replace(most=0))
    assert refusal(start(api.guest())) == (429, "rate_limited")


def test_others_see_a_daily_run_only_once_its_day_has_closed(api, clock):
    ada, bo = api.guest(), api.guest()
    route = f"/runs/{play(ada.start(), solve=1).id}"
    assert [caller.get(route).status_code for caller in (ada, bo, api)] == [200, 404, 404]
    clock.shift(A_DAY)
    assert api.get(route).json() == ada.get(route).json()


def test_others_do_not_see_an_open_run_on_a_public_set(api, clock):
    today("tower")
    clock.shift(A_DAY)
    run = api.guest().start("tower", "archive", day="2026-12-25")
    assert refusal(api.get(f"/runs/{run['id']}")) == (404, "not_found")


def test_reading_a_run_records_the_close_that_fell_due(api, clock):
    run = play(api.guest().start(), solve=1, resign=False)
    clock.shift(A_DAY)
    assert api.get(f"/runs/{run.id}").json()["phase"] == "finished"


@pytest.mark.parametrize("run_id", ["0" * 20, "short", "%00", "é" * 20])
def test_an_unknown_run_is_not_found(api, run_id):
    assert refusal(api.get(f"/runs/{run_id}")) == (404, "not_found")
