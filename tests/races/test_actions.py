import threading
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import pytest
from django.db import connection

from games.accounts.models import Player
from games.curation.actions.drafts import revise
from games.dailies.actions.days import today
from games.dailies.models import PuzzleSet
from games.moderation.actions.decisions import ban
from games.races.actions import finishing, races
from games.races.models import RACE_LENGTH, Race, RaceResult
from tests.support.api import refusal
from tests.support.play import play
from tests.support.rooms import (
    PAST_THE_COUNTDOWN,
    column,
    draft_opened_by,
    open_room,
    room_of,
    start_race,
)
from tests.support.staff import moderator

PAST_THE_END = RACE_LENGTH + timedelta(seconds=5)


def test_a_race_moves_through_its_phases_by_the_clock_alone(api, clock):
    code, players = open_room(api, ["Ada", "Bob"])
    ada, _ = start_race(code, players)
    room = room_of(api, code)
    assert (room["phase"], room["run"]) == ("countdown", None)
    assert abs(room["ends_in_ms"] - room["starts_in_ms"] - 300_000) < 1000

    clock.shift(PAST_THE_COUNTDOWN)
    play(ada, solve=1, resign=False)
    assert room_of(api, code)["phase"] == "racing"

    clock.shift(PAST_THE_END)
    room = room_of(api, code)
    assert (room["phase"], room["ends_in_ms"]) == ("finished", None)
    assert column(room, "rank", "name", "score", "done") == [
        (1, "Ada", 2, True),
        (2, "Bob", 0, True),
    ]


def test_tower_ranks_by_score_then_time_and_equals_share_a_rank(api, clock):
    code, players = open_room(api, ["Absent", "Lost", "Slow", "Ada", "Bob", "Far"])
    absent, lost, slow, ada, bob, far = start_race(code, players, clock)
    play(absent)
    play(lost, skip=3)
    play(slow, solve=2, move_ms=900)
    play(ada, solve=2)
    play(bob, solve=2)
    play(far, solve=3, move_ms=2000)

    assert column(room_of(api, code), "rank", "name", "score", "time_ms") == [
        (1, "Far", 7, 14_000),
        (2, "Ada", 4, 2000),
        (2, "Bob", 4, 2000),
        (4, "Slow", 4, 3600),
        (5, "Lost", 0, 0),
        (6, "Absent", 0, 0),
    ]


def test_die_ranks_by_puzzles_then_extra_then_time(api, clock):
    code, players = open_room(api, ["One", "Wasteful", "Slow", "Quick"], "die")
    one, wasteful, slow, quick = start_race(code, players, clock)
    play(one, solve=1, move_ms=100)
    play(wasteful, solve=2, detours=1, move_ms=100, resign=False)
    play(slow, solve=2, move_ms=900, resign=False)
    play(quick, solve=2, move_ms=800)
    clock.shift(PAST_THE_END)

    assert column(room_of(api, code), "rank", "name", "solved", "score") == [
        (1, "Quick", 2, 0),
        (2, "Slow", 2, 0),
        (3, "Wasteful", 2, 2),
        (4, "One", 1, 0),
    ]


def test_a_third_game_can_be_raced(api, clock, toy):
    code, players = open_room(api, ["Ada", "Bob"], toy.name)
    ada, bob = start_race(code, players, clock)
    play(ada, solve=1)
    play(bob, solve=3)

    assert column(room_of(api, code), "name", "score") == [("Bob", 3), ("Ada", 1)]


def test_the_set_is_secret_until_the_last_run_ends(api, clock):
    code, (ada, bob) = open_room(api, ["Ada", "Bob"])
    first, second = start_race(code, [ada, bob], clock)
    review = f"/runs/{first['id']}/review"
    play(first, solve=1)

    assert refusal(bob.get(review)) == (404, "not_found")
    assert ada.get(review).json()["puzzles"][0]["best_line"] is None
    assert column(room_of(bob, code), "run") == [(None,), (None,)]

    play(second, skip=1)
    assert api.get(review).json()["puzzles"][0]["best_line"]
    room = room_of(api, code)
    assert room["phase"] == "finished"
    assert column(room, "run") == [(first["id"],), (second["id"],)]


def test_a_race_ends_when_its_last_racer_is_deleted(api, clock):
    code, (ada, bob) = open_room(api, ["Ada", "Bob"])
    first, _ = start_race(code, [ada, bob], clock)
    play(first, solve=1)
    bob.delete("/me")

    assert room_of(api, code)["phase"] == "finished"
    assert api.get(f"/runs/{first['id']}").status_code == 200


def test_nobody_joins_late_once_the_set_is_public(api, clock):
    code, players = open_room(api, ["Ada", "Bob", "Cy"])
    for run in start_race(code, players, clock, play=False)[1:]:
        play(run, solve=1)

    room = players[0].post(f"/rooms/{code}/players").json()

    assert (room["phase"], room["run"]) == ("finished", None)


def test_a_banned_player_leaves_the_room_and_its_standings(api, clock):
    code, players = open_room(api, ["Ada", "Bob"])
    play(start_race(code, players, clock)[0], solve=1)
    Player.objects.filter(name="Ada").update(is_banned=True)

    room = room_of(api, code)

    assert (room["host"], column(room, "rank", "name")) == ("Bob", [(1, "Bob")])


def test_a_rematch_keeps_the_room_and_takes_a_new_set(api, clock):
    code, (ada, bob) = open_room(api, ["Ada", "Bob"])
    rematch = f"/rooms/{code}/rematch"
    assert refusal(ada.post(rematch)) == (409, "wrong_moment")
    runs = start_race(code, [ada, bob], clock)
    assert refusal(ada.post(rematch)) == (409, "wrong_moment")
    for run in runs:
        play(run, solve=1)
    assert refusal(bob.post(rematch)) == (403, "not_host")

    room = ada.post(rematch).json()

    assert (room["code"], room["phase"], room["round"], room["run"]) == (code, "lobby", 2, None)
    assert column(room, "name", "score") == [("Ada", 0), ("Bob", 0)]
    assert start_race(code, [ada, bob]) != runs
    assert len({race.puzzle_set.seed for race in Race.objects.all()}) == 2


def test_a_quick_matchs_rematch_is_not_open_to_strangers(api, clock):
    ada, bob, cy = (api.guest() for _ in range(3))
    quick = {"game": "tower", "quick": True}
    code = ada.post("/rooms", quick).json()["code"]
    bob.post("/rooms", quick)
    clock.shift(PAST_THE_END + PAST_THE_COUNTDOWN)

    assert ada.post(f"/rooms/{code}/rematch").json()["quick"] is False
    assert cy.post("/rooms", quick).json()["code"] != code


def test_a_curator_races_a_copy_of_a_saved_set_and_staff_who_see_it_are_logged(api, clock):
    code, players = open_room(api, ["Ada", "Bob", "Cy"])
    draft = draft_opened_by("Ada")
    Player.objects.filter(name="Bob").update(is_staff=True)
    for run in start_race(code, players, clock, set=draft.pk, play=False)[1:]:
        play(run, solve=3)

    copy = Race.objects.get().puzzle_set
    assert (copy.puzzles, copy.draft, copy.is_public) == (draft.puzzles, draft, True)
    assert sorted(draft.looks.values_list("player__name", flat=True)) == ["Ada", "Bob"]


def test_only_a_curator_races_a_saved_set(api):
    code, (ada, _) = open_room(api, ["Ada", "Bob"])
    wanted = {"set": draft_opened_by("Ada").pk}

    Player.objects.get(name="Ada").user_permissions.clear()
    assert refusal(ada.post(f"/rooms/{code}/start", wanted)) == (400, "bad_input")
    Player.objects.update(is_staff=False)
    assert refusal(ada.post(f"/rooms/{code}/start", wanted)) == (403, "not_allowed")


def test_a_saved_set_must_be_whole_unscheduled_opened_and_of_the_rooms_game(api):
    code, (ada, _) = open_room(api, ["Ada", "Bob"])
    scheduled, empty = draft_opened_by("Ada"), draft_opened_by("Ada", size=0)
    PuzzleSet.objects.filter(day=today("tower")).update(draft=scheduled)
    unopened, other_game = draft_opened_by("Bob"), draft_opened_by("Ada", "die", size=5)

    for wrong in (scheduled.pk, empty.pk, unopened.pk, other_game.pk, 2**63):
        assert refusal(ada.post(f"/rooms/{code}/start", {"set": wrong})) == (400, "bad_input")
    assert room_of(ada, code)["phase"] == "lobby"


def test_a_copy_of_a_secret_day_cannot_be_raced_until_the_day_closes(api, clock):
    code, (ada, bob) = open_room(api, ["Ada", "Bob"])
    copy = draft_opened_by("Ada")
    revise(copy, today("tower").puzzle_set.puzzles)
    assert refusal(ada.post(f"/rooms/{code}/start", {"set": copy.pk})) == (400, "bad_input")

    clock.shift(timedelta(days=1))
    room_of(bob, code)
    assert ada.post(f"/rooms/{code}/start", {"set": copy.pk}).status_code == 200


def start_during(request, host, code, monkeypatch):
    """Start the race, and make the request once the racers are chosen. Returns its answer."""
    begin, waiting, answers = races._begin, threading.Event(), []

    def lock_rooms_of(player):
        waiting.set()
        races.lock_rooms_of(player)

    def once_the_racers_are_chosen(*args):
        answers.append(threads.submit(request))
        # On PostgreSQL the request now has its players' locks. On SQLite it cannot even begin.
        assert connection.vendor == "sqlite" or waiting.wait(30)
        begin(*args)

    monkeypatch.setattr("games.races.receivers.lock_rooms_of", lock_rooms_of)
    monkeypatch.setattr(races, "_begin", once_the_racers_are_chosen)
    with ThreadPoolExecutor(1) as threads:
        assert host.post(f"/rooms/{code}/start").status_code == 200
    connection.check_constraints()
    return answers[0].result()


def test_a_player_can_be_deleted_as_their_race_starts(site, monkeypatch):
    code, (ada, _, cy) = open_room(site.api, ["Ada", "Bob", "Cy"])
    assert start_during(lambda: cy.delete("/me"), ada, code, monkeypatch).status_code == 204
    assert column(room_of(ada, code), "name") == [("Ada",), ("Bob",)]


def test_a_guest_who_signs_in_as_the_race_starts_races_as_their_account(site, monkeypatch):
    code, (ada, _) = open_room(site.api, ["Ada", "Bob"])
    cy, guest = site.api.sign_up("Cy"), site.api.guest()
    guest.post(f"/rooms/{code}/players")
    start_during(lambda: guest.sign_in("Cy"), ada, code, monkeypatch)
    room = room_of(cy, code)
    assert column(room, "name") == [("Ada",), ("Bob",), ("Cy",)]
    assert room["run"]


@pytest.mark.parametrize("during", ["countdown", "racing"])
def test_nobody_waits_for_a_racer_who_has_been_banned(api, clock, during):
    code, players = open_room(api, ["Ada", "Bob"])
    ada, _ = start_race(code, players, clock if during == "racing" else None)
    ban(moderator(), Player.objects.get(name="Bob"), "A rude name")
    assert room_of(api, code)["phase"] == during

    clock.shift(PAST_THE_COUNTDOWN)
    play(ada, solve=1)
    room = room_of(api, code)
    assert (room["phase"], column(room, "name")) == ("finished", [("Ada",)])


def stored_result():
    return list(RaceResult.objects.order_by("run__player").values_list("run__player__name", "rank"))


def test_the_result_is_stored_with_the_last_ending_and_later_rules_leave_it(
    api, clock, monkeypatch
):
    code, players = open_room(api, ["Ada", "Bob", "Cy"])
    ada, bob, cy = start_race(code, players, clock)
    assert play(ada, solve=1).race == play(bob, solve=2).race == Race.objects.get()
    assert (stored_result(), Race.objects.get().finished_at) == ([], None)

    play(cy, solve=1)
    assert stored_result() == [("Ada", 2), ("Bob", 1), ("Cy", 2)]
    assert Race.objects.get().finished_at

    monkeypatch.setattr("games.races.queries.races.race_order", lambda *_: (0, 0, 0))
    assert column(room_of(api, code), "rank", "name") == [(1, "Bob"), (2, "Ada"), (2, "Cy")]
    ban(moderator(), Player.objects.get(name="Bob"), "A solver.")
    assert column(room_of(api, code), "rank", "name") == [(1, "Ada"), (1, "Cy")]


def test_deleting_the_last_racer_finishes_the_race_with_nobody_reading_it(api, clock):
    code, players = open_room(api, ["Ada", "Bob"])
    ada, _ = start_race(code, players, clock)
    play(ada, solve=1)
    players[1].delete("/me")
    assert stored_result() == [("Ada", 1)]
    assert Race.objects.get().puzzle_set.is_public


def test_a_finished_racer_can_be_deleted_as_the_result_is_stored(site, clock, monkeypatch, caplog):
    code, players = open_room(site.api, ["Ada", "Bob"])
    ada, bob = start_race(code, players, clock)
    play(ada, solve=1)
    rank, waiting, answers = finishing.ranked, threading.Event(), []

    def lock_unfinished_races_of(player):
        waiting.set()
        finishing.lock_unfinished_races_of(player)

    def once_the_racers_are_read(*args):
        answers.append(threads.submit(players[0].delete, "/me"))
        assert connection.vendor == "sqlite" or waiting.wait(30)
        wait(answers, timeout=0.5)  # A deletion that took no lock would commit meanwhile.
        return rank(*args)

    monkeypatch.setattr("games.races.receivers.lock_unfinished_races_of", lock_unfinished_races_of)
    monkeypatch.setattr(finishing, "ranked", once_the_racers_are_read)
    with ThreadPoolExecutor(1) as threads:
        play(bob, solve=2)
    assert answers[0].result().status_code == 204
    assert stored_result() == [("Bob", 1)]
    assert "failed" not in caplog.text
