from games.accounts.models import Player
from tests.support.api import refusal
from tests.support.divisions import AFTER_THE_TURN, MONDAY, field, give_tier
from tests.support.leaderboards import result

ROUTE = "/divisions/tower/me"


def test_it_is_the_weeks_rows_with_their_zones(api, clock):
    ada = api.sign_up("Ada")
    field(9)
    result(Player.objects.get(name="Ada"), 85, time_ms=1234)
    answer = ada.get(ROUTE)
    division = answer.json()
    assert (division["week"], division["tier"]) == ("2026-W52", 1)
    assert division["results"][1] == {
        **{"rank": 2, "name": "Ada", "points": 85, "time_ms": 1234},
        **{"score": None, "run": None, "zone": "up"},
    }
    assert [row["zone"] for row in division["results"]] == ["up"] * 2 + [None] * 8
    assert "no-store" in answer.headers["Cache-Control"]
    give_tier(5)
    assert [row["zone"] for row in ada.get(ROUTE).json()["results"]] == [None] * 8 + ["down"] * 2


def test_a_new_week_has_no_division_until_its_first_daily(api, clock):
    ada = api.sign_up("Ada")
    field(9)
    result("Ada", 100)
    clock.move_to(AFTER_THE_TURN)
    assert refusal(ada.get(ROUTE)) == (404, "not_found")
    result("Ada", 1, on=MONDAY)
    division = ada.get(ROUTE).json()
    assert (division["week"], division["tier"], len(division["results"])) == ("2026-W53", 2, 1)


def test_a_stranger_a_guest_and_an_unknown_game_are_refused(api):
    guest = api.guest()
    answers = [api.get(ROUTE), guest.get(ROUTE), guest.get("/divisions/chess/me")]
    assert [answer.status_code for answer in answers] == [401, 404, 404]
