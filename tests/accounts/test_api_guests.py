from datetime import timedelta

from games.accounts.limits import NEW_PLAYERS
from games.accounts.models import Token
from tests.support.api import refusal
from tests.support.pages import guest_visit, who


def test_a_guest_gets_a_token_that_works(api):
    response = api.post("/guests")
    api.token = response.json()["token"]
    assert response.status_code == 201
    assert response.json()["player"] == {"name": api.get("/me").json()["name"], "guest": True}


def test_the_token_itself_is_not_stored(api):
    assert api.guest().token not in str(list(Token.objects.values()))


def test_a_dead_token_is_no_obstacle(api):
    api.token = "long gone"
    assert api.post("/guests").status_code == 201


def test_one_address_cannot_make_guests_without_end(api, monkeypatch):
    monkeypatch.setattr("games.accounts.api.NEW_PLAYERS", NEW_PLAYERS._replace(most=1))
    api.guest()
    assert refusal(api.post("/guests")) == (429, "rate_limited")


def test_a_guests_cookie_lasts_a_year_from_its_last_use(api, clock):
    guest, client = guest_visit()
    for _ in range(2):
        clock.shift(timedelta(days=364))
        response = client.get("/api/v1/me")
        assert response.json()["name"] == guest.name
        assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    clock.shift(timedelta(days=366))
    assert who(client) is None
