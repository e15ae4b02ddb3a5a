import json
import threading
import time
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client
from websockets.exceptions import InvalidStatus

from games.accounts.models import Player
from games.runs.actions.appending import append_events
from games.runs.models import Run
from games.runs.sockets.writer import writer
from tests.support.play import detour
from tests.support.server import eventually


@pytest.mark.parametrize(("game", "score", "puzzles"), [("tower", 532, 60), ("die", 0, 5)])
def test_a_perfect_run_is_scored_by_the_server(site, game, score, puzzles):
    guest, client = site.join(game)
    for _ in range(puzzles):
        run = client.solve_next()

    assert (run["phase"], run["score"], run["number"]) == ("finished", score, puzzles)
    assert guest.get(f"/runs/{run['id']}").json() == run


def test_a_third_game_plays_through_the_same_socket(site, toy):
    guest, client = site.join(toy.name)
    for _ in range(3):
        run = client.solve_next()

    assert (run["phase"], run["score"]) == ("finished", 3)
    assert guest.get("/me").json()["games"][toy.name] == {"best": 3, "streak": 1, "rating": None}


def test_nothing_is_acknowledged_before_it_is_committed(site, monkeypatch):
    _, client = site.join()
    client.answer_pings = False
    release = threading.Event()
    monkeypatch.setattr(
        writer._moves, "_save", lambda writes: release.wait(30) and append_events(writes)
    )
    assert client.frame()["type"] == "ping"

    client.send("next", seq=1)
    with pytest.raises(TimeoutError):
        client.socket.recv(0.3)
    release.set()

    assert client.state()["seq"] == Run.objects.get().seq == 1


def test_a_failed_commit_closes_the_socket_and_resending_recovers(site, monkeypatch):
    guest, client = site.join()

    def fail(writes):
        raise OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(writer._moves, "_save", fail)
        client.send("next", seq=1)
        assert client.close_code() == 1013

    again = site.connect(guest, client.run)
    assert again.run["seq"] == 0
    assert again.solve_next()["score"] == 2


def test_reconnecting_resumes_the_same_puzzle_moves_and_deadline(site, clock):
    guest, client = site.join()
    client.command("next")
    first, last = client.best_line()
    before = client.moves([first])
    deadline = Run.objects.get().due_ms
    client.close()
    clock.shift(3)

    again = site.connect(guest, before)

    assert (again.run["puzzle"], again.run["moves"]) == (before["puzzle"], [first])
    assert again.run["remaining_ms"] <= before["remaining_ms"] - 3000
    assert Run.objects.get().due_ms == deadline
    assert again.moves([last])["last"]["outcome"] == "solved"


def test_a_move_sent_twice_counts_once(site):
    guest, client = site.join("die")
    client.command("next")
    move = client.best_line()[0]
    client.moves([move])

    client.send("move", seq=2, move=move)
    assert client.state()["moves"] == [move]
    again = site.connect(guest, client.run)
    again.send("move", seq=2, move=move)
    assert again.state()["moves"] == [move]


def test_a_conflict_lasts_until_sync(site):
    _, client = site.join("die")
    client.command("next")
    move = client.best_line()[0]

    client.send("move", seq=1, move=move)
    client.send("move", seq=2, move=move)
    assert [client.error(), client.error()] == [(1, "conflict"), (2, "conflict")]

    client.send("sync")
    assert client.state()["moves"] == []
    assert client.moves([move])["moves"] == [move]


def test_commands_behind_a_refused_one_are_out_of_order(site):
    _, client = site.join()
    client.send("next", seq=1)
    client.send("move", seq=2, move="00")
    client.send("move", seq=3, move="01")

    assert client.answer()["run"]["seq"] == 1
    assert [client.error(), client.error()] == [(2, "illegal_move"), (3, "out_of_order")]


def test_bad_frames_are_malformed_and_leave_the_run_playable(site):
    _, client = site.join()
    unreadable = ["", "{", "[]", "null", "[" * 2000, b"\x00", '"\\ud800"', '{"type": "pong"}']
    unreadable += [json.dumps({"type": "next", "seq": seq}) for seq in (None, "1", 1.5, True, [1])]
    numbered = [{"type": kind, "seq": 1} for kind in ("timeout", "close", None, [], {}, "move")]
    numbered += [{"type": "move", "seq": 1, "move": move} for move in (1, "0", "N", "0 1", "٠١")]

    for frame in unreadable:
        client.socket.send(frame)
        assert client.error() == (None, "malformed"), frame
    for frame in numbered:
        client.socket.send(json.dumps(frame))
        assert client.error() == (1, "malformed"), frame

    assert client.command("next", score=500)["score"] == 0


def test_an_oversized_frame_closes_the_socket(site):
    _, client = site.join()
    client.send("sync", padding="x" * 4096)
    assert client.close_code() == 1009


def test_a_burst_of_a_thousand_moves_is_taken_and_the_next_is_over_the_limit(site):
    _, client = site.join("die")
    client.command("next")
    there_and_back = detour("die", client.run["puzzle"])

    assert len(client.moves(there_and_back * 500)["moves"]) == 1000
    client.send("move", seq=1002, move=there_and_back[0])
    assert client.error() == (1002, "limit")
    assert client.command("resign")["phase"] == "abandoned"


def test_the_timeout_is_pushed_without_being_asked_for(site, clock):
    guest, client = site.join(answer_pings=False)
    client.command("next")
    clock.shift(44.5)

    again = site.connect(guest, client.run)
    run = again.run if again.run["seq"] == 2 else again.state()

    assert (run["phase"], run["lives"]) == ("ready", 2)
    assert (run["last"]["outcome"], run["last"]["time_ms"]) == ("timeout", 45_000)


def test_the_close_of_the_day_is_pushed(site, clock):
    guest, client = site.join()
    client.solve_next()
    clock.move_to(Run.objects.get().closes_at - timedelta(seconds=0.5))

    again = site.connect(guest, client.run)
    run = again.run if again.run["seq"] == 4 else again.state()

    assert (run["phase"], run["score"]) == ("finished", 2)


def test_ten_minutes_away_cost_one_life(site, clock):
    _, client = site.join()
    client.command("next")
    clock.shift(600)
    client.send("sync")

    run = client.state(seq=2)
    assert (run["phase"], run["lives"], run["number"]) == ("ready", 2, 1)


def test_a_punctual_move_wins_over_a_reader_that_looks_before_it_is_stored(
    site, clock, monkeypatch
):
    guest, client = site.join(answer_pings=False)
    clock.move_to(int(time.time()) + 1, tick=False)
    client.command("next")
    first, last = client.best_line()
    client.moves([first])
    deadline = Run.objects.get().due_ms
    arrived, release = threading.Event(), threading.Event()

    def slow_append(writes):
        arrived.set()
        release.wait(30)
        return append_events(writes)

    monkeypatch.setattr(writer._moves, "_save", slow_append)
    clock.move_to((deadline - 4.5) / 1000, tick=False)
    client.send("move", seq=3, move=last)
    assert arrived.wait(30)
    clock.shift(1)
    assert guest.get(f"/runs/{client.run['id']}").json()["phase"] == "playing"
    release.set()

    last = client.state(seq=3)["last"]
    assert (last["outcome"], last["time_ms"]) == ("solved", 44_995)


def test_a_late_move_times_out_and_those_behind_it_land_nowhere(site, clock):
    _, client = site.join()
    clock.move_to(int(time.time()) + 1, tick=False)
    client.command("next")
    first, last = client.best_line()
    client.moves([first])
    clock.move_to((Run.objects.get().due_ms + 5) / 1000, tick=False)

    client.send("move", seq=3, move=last)
    client.send("next", seq=4)
    client.send("move", seq=5, move="01")

    assert [client.error() for _ in range(3)] == [(seq, "conflict") for seq in (3, 4, 5)]
    assert (client.run["last"]["outcome"], client.run["number"]) == ("timeout", 1)
    assert Run.objects.get().seq == 3


def test_a_timeout_recorded_by_a_reader_reaches_the_socket(site, clock):
    guest, client = site.join()
    client.answer_pings = False
    client.command("next")
    clock.shift(60)
    guest.get(f"/runs/{client.run['id']}")

    assert client.state(seq=2)["last"]["outcome"] == "timeout"
    assert client.solve_next()["score"] == 2


@pytest.mark.parametrize(("delay", "least", "most"), [(0.3, 300, 400), (0.45, 400, 400)])
def test_the_round_trip_is_given_back_up_to_its_cap(site, clock, delay, least, most):
    _, client = site.join(answer_pings=False)
    ping = client.frame()
    time.sleep(delay)
    client.send("pong", id=ping["id"])
    clock.move_to(int(time.time()) + 1, tick=False)

    run = client.command("next")
    assert least <= run["credit_ms"] <= most
    assert run["remaining_ms"] == 45_000 + run["credit_ms"]

    clock.shift(2)
    assert client.moves(client.best_line())["time_ms"] == 2000 - run["credit_ms"]


def test_a_client_that_answers_no_ping_gets_no_time_back(site):
    _, client = site.join(answer_pings=False)
    client.send("pong", id=99)
    assert client.command("next")["credit_ms"] == 0


def test_the_newest_socket_takes_over(site):
    guest, older = site.join()
    newer = site.connect(guest, older.run)

    assert older.close_code() == 4409
    assert newer.solve_next()["score"] == 2


def test_an_old_socket_is_fenced_off_even_when_no_notification_arrives(site, monkeypatch):
    monkeypatch.setattr("games.runs.actions.connecting.notify", lambda topic: None)
    guest, older = site.join()
    site.connect(guest, older.run)

    older.send("next", seq=1)

    assert older.close_code() == 4409
    assert Run.objects.get().seq == 0


def test_signing_out_closes_that_tokens_sockets_only(site):
    phone, laptop = site.api.sign_up("Ada"), site.api.sign_in("Ada")
    on_phone = site.connect(phone, phone.start("tower"))
    on_laptop = site.connect(laptop, laptop.start("die"))

    assert phone.delete("/sessions/current").status_code == 204

    assert on_phone.close_code() == 4401
    assert on_laptop.command("next")["phase"] == "playing"


def test_a_guest_who_signs_up_mid_run_carries_on_with_the_new_token(site):
    guest, client = site.join()
    client.solve_next()

    account = guest.sign_up("Ada")

    assert client.close_code() == 4401
    assert site.connect(account, client.run).solve_next()["score"] == 4


def test_deleting_the_player_closes_their_socket(site):
    guest, client = site.join()
    assert guest.delete("/me").status_code == 204
    assert client.close_code() == 4401


def test_commands_that_arrived_are_stored_though_the_client_has_left(site):
    _, client = site.join()
    client.send("next", seq=1)
    client.send("skip", seq=2)
    client.close()

    eventually(lambda: Run.objects.get().seq == 2)


class TestHandshake:
    @pytest.fixture
    def run(self, site):
        return site.api.sign_up("Ada").start()

    @pytest.fixture
    def cookie(self, run):
        browser = Client()
        browser.force_login(Player.objects.get(name="Ada"))
        return f"sessionid={browser.cookies['sessionid'].value}"

    def assert_refused(self, site, run, headers):
        with pytest.raises(InvalidStatus) as refused:
            site.connect(site.api, run, headers=headers)
        assert refused.value.response.status_code == 403

    def test_a_cookie_from_the_sites_own_origin_is_let_in(self, site, run, cookie):
        client = site.connect(site.api, run, headers={"Cookie": cookie, "Origin": site.url})
        assert client.run == run

    @pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "null", "http://[", None])
    def test_a_cookie_from_another_origin_is_refused(self, site, run, cookie, origin):
        self.assert_refused(site, run, {"Cookie": cookie, **({"Origin": origin} if origin else {})})

    def test_strangers_are_refused(self, site, run):
        self.assert_refused(site, run, {})
        self.assert_refused(site, run, {"Authorization": "Bearer nonsense"})
        self.assert_refused(site, run, {"Authorization": f"Bearer {site.api.guest().token}"})

    @pytest.mark.parametrize("run_id", ["0" * 20, "%00", "a/b"])
    def test_an_unknown_run_is_refused(self, site, run_id):
        headers = {"Authorization": f"Bearer {site.api.guest().token}"}
        self.assert_refused(site, {"id": run_id}, headers)
