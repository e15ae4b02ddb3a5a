from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.actions.credentials import issue_token
from games.curation import solver_time
from games.dailies.models import Event, PuzzleSet
from games.events.actions import making
from games.leagues.actions import leave_league
from solvers.commitment import commitment
from tests.support.api import Api, refusal
from tests.support.events import HOURS, make_event, play_event
from tests.support.play import account, play

PUZZLE = {"heights": [3, 2, 1], "start": [[0, 1], [2], []], "goal": [[0], [2, 1], []]}


def api_of(player):
    return Api(token=issue_token(player))


def create(player, league, hours=(0, 2), **fields):
    opens_at, closes_at = ((timezone.now() + timedelta(hours=n)).isoformat() for n in hours)
    body = {"title": "Cup", "game": "tower", "opens_at": opens_at, "closes_at": closes_at}
    return api_of(player).post(f"/leagues/{league.pk}/events", body | fields)


def start(player, event_id, game="tower"):
    return api_of(player).post("/runs", {"game": game, "mode": "event", "event": event_id})


def names(player, event_id):
    rows = api_of(player).get(f"/events/{event_id}/leaderboard").json()["results"]
    return [row["name"] for row in rows]


def test_an_event_is_secret_until_it_closes_and_then_matches_its_commitment(
    owner, league, member, clock
):
    made = create(owner, league)
    event = made.json()
    assert (made.status_code, event["seed"], event["puzzles"]) == (201, None, None)
    first, again = start(member, event["id"]), start(member, event["id"])
    assert (first.status_code, again.status_code) == (201, 200)
    assert [first.json()[field] for field in ("mode", "day", "event")] == [
        "event",
        None,
        event["id"],
    ]
    run = play(first.json(), solve=2)
    play(start(owner, event["id"]).json(), solve=1)
    assert names(member, event["id"]) == ["Pupil", "Teacher"]
    assert api_of(owner).get(f"/runs/{run.pk}/review").status_code == 404
    assert refusal(api_of(owner).get(f"/events/{event['id']}/runs")) == (409, "event_not_closed")
    clock.shift(HOURS + timedelta(minutes=1))
    closed = api_of(member).get(f"/events/{event['id']}").json()
    assert commitment(closed["seed"], closed["puzzles"]) == event["commitment"]
    assert api_of(owner).get(f"/runs/{run.pk}/review").status_code == 200
    assert len(api_of(member).get(f"/events/{event['id']}/runs").json()["results"]) == 2


def test_whoever_gives_the_puzzles_plays_unranked_and_a_stated_par_is_proved(owner, league, member):
    event = create(owner, league, puzzles=[PUZZLE | {"par": 9}]).json()
    for player in (owner, member):
        assert play(start(player, event["id"]).json(), solve=1).score == 1
    assert names(owner, event["id"]) == ["Pupil"]


@pytest.mark.parametrize(
    ("game", "difficulty", "pars"),
    [("tower", "easy", [2, 3, 4, 5]), ("tower", "hard", [8, 9, 10, 11]), ("die", "easy", [8, 11])],
)
def test_a_generated_set_has_the_length_and_the_difficulty(owner, league, game, difficulty, pars):
    made = create(owner, league, game=game, length=len(pars), difficulty=difficulty).json()
    assert [each["par"] for each in Event.objects.get(pk=made["id"]).puzzle_set.puzzles] == pars


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_the_longest_set_repeats_no_puzzle(owner, league, difficulty):
    made = create(owner, league, length=60, difficulty=difficulty).json()
    event = Event.objects.get(pk=made["id"])
    assert len(set(map(event.rules.solver.essence, event.puzzle_set.puzzles))) == 60


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hours": (2, 1)}, "close after it opens"),
        ({"hours": (-3, -1)}, "passed already"),
        ({"hours": (0, 24 * 93)}, "92 days"),
        ({"hours": (24 * 400, 24 * 401)}, "within a year"),
        ({"opens_at": "0001-01-01T00:00:00+14:00"}, "opens_at"),
        ({"opens_at": "soon"}, "opens_at"),
        ({"title": "x" * 61}, "1 to 60 characters"),
        ({"title": "\u202eCup"}, "control characters"),
        ({"length": 61}, "1 to 60 puzzles"),
        ({"puzzles": []}, "1 to 60 puzzles"),
        ({"puzzles": [PUZZLE, 7]}, "Puzzle 2"),
        ({"puzzles": [PUZZLE], "length": 1}, "either"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(owner, league, fields, cause):
    response = create(owner, league, **fields)
    assert (response.status_code, cause in response.json()["message"]) == (400, True)
    assert not PuzzleSet.objects.filter(purpose="event").exists()


def test_only_an_owner_makes_or_changes_one(owner, league, member):
    assert refusal(create(member, league)) == (403, "not_allowed")
    assert refusal(create(account("Outsider"), league)) == (404, "not_found")
    route = f"/events/{make_event(owner, league).pk}"
    changes = [("PATCH", route), ("DELETE", route), ("PUT", f"{route}/clocks/Pupil")]
    assert {api_of(member).request(*change, {}).status_code for change in changes} == {403}


def test_what_an_owner_can_make_is_bounded(owner, league, monkeypatch, settings):
    settings.FEWEST_RATE_LIMITS = True
    make_event(owner, league)
    for bound in ("MOST_A_DAY", "MOST_IN_A_LEAGUE"):
        with monkeypatch.context() as patch:
            patch.setattr(making, bound, 1)
            assert refusal(create(owner, league)) == (409, "too_many_events")
    monkeypatch.setattr(solver_time, "SECONDS_A_DAY", 0)
    assert refusal(create(owner, league, puzzles=[PUZZLE])) == (429, "rate_limited")


def test_a_run_starts_only_inside_the_hours_and_ends_at_the_close(owner, league, member, clock):
    event = make_event(owner, league, opens_at=timezone.now() + HOURS)
    assert refusal(start(member, event.pk)) == (409, "event_not_open")
    clock.shift(HOURS)
    assert refusal(start(member, event.pk, "die")) == (400, "bad_input")
    play(start(member, event.pk).json(), solve=1, resign=False)
    assert names(owner, event.pk) == []
    clock.shift(HOURS + timedelta(minutes=1))
    assert refusal(start(owner, event.pk)) == (409, "event_closed")
    assert names(owner, event.pk) == ["Pupil"]


def test_to_an_outsider_a_leagues_event_never_exists(owner, league, member, clock):
    event, outsider = make_event(owner, league), account("Outsider")
    run = play_event(member, event, solve=1)
    assert refusal(start(outsider, event.pk)) == (404, "not_found")
    clock.shift(HOURS + timedelta(minutes=1))
    again = play(api_of(owner).start(mode="practice", same_set_as=run.pk), solve=1)
    routes = [f"/events/{event.pk}{end}" for end in ("", "/leaderboard", "/runs")]
    routes += [f"/runs/{each.pk}{end}" for each in (run, again) for end in ("", "/review")]
    assert {api_of(member).get(route).status_code for route in routes} == {200}
    for api in (api_of(outsider), Api()):
        assert {api.get(route).status_code for route in routes} == {404}
        assert api.get("/events").json() == {"results": [], "next": None}


def test_whoever_leaves_the_league_leaves_its_events_leaderboard(owner, league, member):
    event = make_event(owner, league)
    run = play_event(member, event, solve=1)
    leave_league(league, member)
    assert names(owner, event.pk) == []
    assert api_of(member).get(f"/runs/{run.pk}").status_code == 200


def test_the_clock_can_be_off_or_longer_for_one_member(owner, league, member):
    def first_limit(player, event):
        return play_event(player, event, solve=1).rules.time_limit_ms

    def give(percent, name="pupil"):
        body = {"clock_percent": percent}
        return api_of(owner).request("PUT", f"/events/{event.pk}/clocks/{name}", body)

    event = make_event(owner, league)
    account("Outsider")
    assert [give(110).status_code, give(150, "Outsider").status_code] == [400, 404]
    assert give(150).status_code == 204
    assert [first_limit(player, event)(1) for player in (member, owner)] == [67_500, 45_000]
    assert refusal(give(200)) == (409, "begun")
    event = make_event(owner, league, has_clock=False)
    assert refusal(give(150)) == (409, "no_clock")
    assert first_limit(member, event) is None


def test_hours_change_only_until_it_opens_and_it_is_deleted_only_unplayed(
    owner, league, member, clock
):
    event = make_event(owner, league, opens_at=timezone.now() + HOURS)
    api, route, later = api_of(owner), f"/events/{event.pk}", event.closes_at + HOURS
    assert api.request("PATCH", route, {"closes_at": later.isoformat()}).status_code == 200
    assert PuzzleSet.objects.get(event=event).public_at == later
    clock.shift(HOURS)
    sooner = {"closes_at": event.closes_at.isoformat()}
    assert refusal(api.request("PATCH", route, sooner)) == (409, "locked")
    assert api.request("PATCH", route, {"title": "Final"}).json()["title"] == "Final"
    start(member, event.pk)
    assert refusal(api.delete(route)) == (409, "played")
    assert api.delete(f"/events/{make_event(owner, league).pk}").status_code == 204
    assert PuzzleSet.objects.filter(purpose="event").count() == 1


def test_a_guests_run_of_a_site_event_ranks_once_they_sign_up(owner, api):
    event, guest = make_event(owner), api.guest()
    play(guest.start(mode="event", event=event.pk), solve=2)
    route = f"/events/{event.pk}/leaderboard"
    assert (guest.get(f"{route}/me").json()["rank"], api.get(route).json()["count"]) == (1, 0)
    guest.sign_up("Newcomer")
    assert names(owner, event.pk) == ["Newcomer"]


def test_signing_in_gives_no_second_try(owner, api):
    event, guest = make_event(owner), api.guest()
    play_event(owner, event, solve=1)
    play(guest.start(mode="event", event=event.pk), solve=3)
    assert guest.sign_in("Teacher").get(f"/events/{event.pk}/leaderboard/me").json()["score"] == 2
