"""To an outsider, what a league keeps to itself answers as what does not exist."""

import re
from collections import Counter

from django.urls import get_resolver

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.privacy import set_private
from games.leagues.actions import create_league
from tests.secrecy.classroom import FORMER_NAME, ROSTER_NAME, Classroom
from tests.secrecy.routes import addresses
from tests.secrecy.scene import Scene
from tests.secrecy.secrets import Secrets
from tests.secrecy.test_routes import visit, whole_text
from tests.support.api import Api, refusal
from tests.support.pages import visiting_as
from tests.support.play import account

_CSRF_TOKEN = re.compile(r'value="[A-Za-z0-9]{64}"')


def test_each_route_answers_alike_for_a_hidden_thing_and_an_unknown_one(db, clock):
    scene = Scene(clock, "outsider")
    room, client, secrets = scene.classroom, visiting_as(scene.viewer), Secrets(scene.viewer)
    hidden = [
        ("name", room.hermit.name, "Nonesuch"),
        ("name", FORMER_NAME, "Nemesis"),
        ("run_id", room.hermits_daily.pk, "a" * 20),
        ("run_id", room.closed_ghost.pk, "a" * 20),
        ("event_id", room.closed_event.pk, "a" * 12),
        ("series_id", room.series.pk, "a" * 12),
        ("league_id", room.league.pk, "a" * 12),
    ]
    # The other parameters get what the outsider can open, so that the hidden one is reached.
    values = {name: found[-1:] for name, found in scene.values().items() if isinstance(name, str)}
    values["pk"] = [room.saved_set.pk]

    def answer(method, address, value):
        response, _ = visit(client, method, address, secrets)
        return response.status_code, _CSRF_TOKEN.sub("", response.text).replace(value, "")

    patterns, statuses = get_resolver().url_patterns, Counter()
    for parameter, real, unknown in hidden:
        for address in addresses(patterns, values | {parameter: [real]}, having=parameter):
            for method in ("get", "post"):
                status, text = answer(method, address, real)
                if status != 405:
                    twin = address.replace(real, unknown)
                    assert (status, text) == answer(method, twin, unknown), (method, address)
                statuses[status] += 1
    assert statuses[404] > 50


def test_no_search_or_request_body_reaches_into_a_league(db, clock):
    room, outsider = Classroom(clock, account("Rival")), account("Ada")
    own = create_league(outsider, "Friends")
    secrets, client = Secrets(outsider, room.words()), visiting_as(outsider)
    boards = [f"/leaderboards/tower/{board}" for board in ("today", "form", "all-time", "best")]
    boards += [f"/leagues/{own.pk}/leaderboards/tower/today"]
    pages = [*boards, f"/events/{room.site_event.pk}", f"/series/{room.site_series.pk}"]
    in_api = [*boards, *(f"{page}/leaderboard" for page in pages[-2:])]

    for name in ("Hermit", "herm", FORMER_NAME, ROSTER_NAME):
        for page in pages:
            response = client.get(page, {"around": name})
            assert "Nobody of that name" in response.text, page
            assert secrets.found_in(whole_text(response)) <= {name}
        for route in in_api:
            assert refusal(client.get(f"/api/v1{route}", {"around": name}))[0] == 404

    form = client.get(f"/leagues/{own.pk}/events/new", {"set": room.saved_set.pk})
    assert secrets.found_in(whole_text(form)) == set()
    api = Api(token=issue_token(outsider))
    for body in (
        {"game": "die", "mode": "event", "event": room.secret_event.pk},
        {"game": "die", "mode": "practice", "same_set_as": room.closed_run.pk},
        {"game": "die", "mode": "practice", "same_set_as": room.closed_ghost.pk},
        {"game": "die", "mode": "check", "for_run": room.closed_run.pk},
        {"game": "tower", "mode": "practice", "same_set_as": room.hermits_practice.pk},
    ):
        assert refusal(api.post("/runs", body))[0] == 404, body


def test_a_private_player_stays_out_of_what_the_close_makes_public(db, clock, client):
    room = Classroom(clock, account("Rival"))
    day = room.hermits_daily.day
    clock.move_to(day.closes_at + (day.closes_at - day.ends_at))
    secrets = Secrets(None, room.words())
    telling = [
        f"/api/v1/games/tower/days/{day.date}/runs",
        f"/api/v1/events/{room.site_event.pk}/runs",
        f"/leaderboards/tower/{day.date}",
        f"/embed/tower/{day.date}",
        "/feeds/winners.atom",
        f"/events/{room.site_event.pk}",
        f"/series/{room.site_series.pk}",
    ]
    quiet = ["/", "/archive", f"/archive/tower/{day.date}", "/players/Rival?game=die"]

    def found_at(address):
        response = client.get(address, follow=True)
        assert response.status_code == 200, address
        return secrets.words_in(whole_text(response))

    assert [address for address in (*telling, *quiet) if found_at(address)] == []
    set_private(room.hermit, False)
    assert [address for address in telling if "Hermit" not in found_at(address)] == []


def test_the_search_finds_all_that_a_league_keeps_on_its_owners_pages(db, clock):
    room = Classroom(clock, account("Rival"))
    secrets, client = Secrets(None, room.words()), visiting_as(room.owner)
    league = f"/leagues/{room.league.pk}"
    pages = [f"{league}/{page}" for page in ("events", "sets", "gradebook/results/xlsx", "roster")]
    pages += ["/players/Hermit", f"/runs/{room.closed_run.pk}/review"]
    found = {secret for page in pages for secret in secrets.found_in(whole_text(client.get(page)))}
    titles = (room.closed_event, room.secret_event, room.series, room.saved_set)
    assert {"Hermit", room.pupil.name, ROSTER_NAME, *(each.title for each in titles)} <= found
    assert {room.hermits_daily.pk, f"puzzle 2 of the event {room.closed_event.puzzle_set}"} <= found
