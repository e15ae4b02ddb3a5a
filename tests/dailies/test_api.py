import hashlib
import json
from datetime import UTC, date, datetime

import pytest

from games.dailies.actions.days import ensure_day
from solvers import tower
from tests.support.api import refusal


def test_an_open_day_shows_its_commitment_and_no_secret(api):
    day = api.get("/games/tower/days/today").json()

    assert day == api.get("/games/tower/days/2026-12-25").json()
    assert (day["day"], day["closes_at"]) == ("2026-12-25", "2026-12-26T00:30:00Z")
    assert (day["closed"], day["curated"], day["generator"]) == (False, False, "tower-1")
    assert (day["seed"], day["puzzles"]) == (None, None)


def test_the_secrets_last_until_close_and_then_match_the_commitment(api, clock):
    commitment = api.get("/games/tower/days/today").json()["commitment"]
    clock.move_to(datetime(2026, 12, 26, 0, 29, 50, tzinfo=UTC))
    assert api.get("/games/tower/days/2026-12-25").json()["seed"] is None

    clock.shift(10)
    day = api.get("/games/tower/days/2026-12-25").json()

    text = day["seed"] + "\n" + json.dumps(day["puzzles"], sort_keys=True, separators=(",", ":"))
    assert day["closed"] is True
    assert hashlib.sha256(text.encode()).hexdigest() == commitment == day["commitment"]
    assert tower.generate(day["seed"], day["generator"]) == day["puzzles"]


def test_a_day_built_ahead_is_unknown_until_it_opens(api):
    ensure_day("tower", date(2026, 12, 26))
    assert refusal(api.get("/games/tower/days/2026-12-26")) == (404, "not_found")


@pytest.mark.parametrize(
    "route", ["tower/days/2026-12-24", "tower/days/0001-01-01", "go/days/today"]
)
def test_a_day_with_no_set_is_not_found(api, route):
    assert refusal(api.get(f"/games/{route}")) == (404, "not_found")


@pytest.mark.parametrize("text", ["2026-02-30", "20261225", "2026-W52-5", "soon", "%00"])
def test_a_bad_date_is_bad_input(api, text):
    assert refusal(api.get(f"/games/tower/days/{text}")) == (400, "bad_input")
