from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.deleting import delete_player
from games.accounts.actions.names import rename
from games.accounts.actions.players import create_guest
from games.accounts.actions.privacy import set_private
from games.leagues.actions import create_league, join_league
from games.moderation.actions.decisions import ban, remove_run
from games.runs.actions.starting import start_practice
from tests.support.api import Api, refusal
from tests.support.jobs import run_jobs
from tests.support.leaderboards import TODAY, player_named, result
from tests.support.pages import figure, visiting_as
from tests.support.play import play, play_daily, reveal
from tests.support.staff import moderator

ROUTES = ("/players/{}", "/players/{}/runs", "/players/{}/ratings/tower")


@pytest.fixture
def alice(api):
    return player_named("Alice")


def caller(player):
    return Api(token=issue_token(player))


def pages(api, route):
    while route:
        page = api.get(route.removeprefix("http://testserver")).json()
        yield page["results"]
        route = page["next"]


def listed(api, route, field="id"):
    return [row[field] for page in pages(api, route) for row in page]


def test_a_player_is_what_their_profile_shows(api, alice, client, clock):
    play_daily(player_named("Bob"), solve=2)
    first = play_daily(alice, solve=1)
    clock.shift(timedelta(days=1))
    second = play_daily(alice, solve=3)
    play(start_practice(alice, "tower"), solve=1, skip=1)
    run_jobs()
    answer, page = api.get("/players/alice").json(), client.get("/players/Alice")
    games = answer.pop("games")
    assert answer == {"name": "Alice", "private": False, "simulated": False, "since": "2026-12"}
    tower, rating = games["tower"], games["tower"].pop("rating")
    assert rating == caller(alice).get("/me").json()["games"]["tower"]["rating"]
    assert str(rating["value"]) == figure(page, "rating")
    today, yesterday = tower.pop("recent")
    habits = [(each.theme.name, each.times) for each in page.context["habits"]]
    assert [(each["theme"], each["times"]) for each in tower.pop("mistakes")] == habits
    assert tower == {
        **{"best": 7, "points": 9, "today_rank": 1, "all_time_rank": 1, "tier": 1},
        **{"streak": 2, "longest_streak": 2, "days_played": 2},
        "calendar": ["2026-12-25", "2026-12-26"],
        "medals": [{"kind": "silver", "board": "2026-12-25", "days": None}],
    }
    assert yesterday == {
        **{"id": first.id, "game": "tower", "mode": "daily", "day": "2026-12-25"},
        **{"phase": "finished", "score": 2, "time_ms": first.time_ms},
        **{"rank": 2, "out_of": 2, "percentile": 0, "reviewable": True},
    }
    assert (today["id"], today["reviewable"]) == (second.id, False)
    assert [api.get(f"/runs/{run.id}").status_code for run in (first, second)] == [200, 404]
    assert (games["die"]["best"], games["die"]["rating"], games["die"]["recent"]) == (
        None,
        None,
        [],
    )


def test_a_third_game_has_its_record(api, alice, toy):
    result(alice, 3, game=toy.name)
    assert api.get("/players/Alice").json()["games"][toy.name]["today_rank"] == 1


def test_it_is_404_exactly_where_the_profile_is(api, alice, client):
    hermit, cheat, gone = map(player_named, ("Recluse", "Villain", "Gone"))
    rename(alice, "Alicia"), rename(hermit, "Hermit"), rename(cheat, "Cheat")
    set_private(hermit, True), ban(moderator(), cheat, "Cheating"), delete_player(gone)
    unknown = api.get("/players/Nobody")
    assert refusal(unknown) == (404, "not_found")
    for name in ("Hermit", "Recluse", "Cheat", "Villain", "Gone", create_guest().name, "%00"):
        assert client.get(f"/players/{name}").status_code == 404
        assert {api.get(route.format(name)).content for route in ROUTES} == {unknown.content}
    assert api.get("/players/Alice").json()["name"] == "Alicia"
    assert {api.get(route.format("Alice")).status_code for route in ROUTES} == {200}


def test_a_private_player_is_there_for_their_league(api, alice):
    mate, outsider = player_named("Mate"), player_named("Outsider")
    join_league(create_league(mate, "Otters"), result(alice, 5))
    result(outsider, 9), set_private(alice, True)
    for viewer, status in ((alice, 200), (mate, 200), (outsider, 404)):
        assert {caller(viewer).get(each.format("Alice")).status_code for each in ROUTES} == {status}
    answer = visiting_as(mate).get("/api/v1/players/Alice").json()
    assert (answer["private"], answer["games"]["tower"]["today_rank"]) == (True, 2)


def test_only_their_player_is_told_of_unranked_runs(api, alice, clock):
    removed = play_daily(alice, solve=1)
    remove_run(moderator(), removed, "Helped")
    clock.shift(timedelta(days=1))
    daily, practice = play_daily(alice, solve=1), play(start_practice(alice, "tower"), solve=1)
    reveal(start_practice(alice, "die"))
    for viewer in (api, caller(player_named("Bob"))):
        [row] = viewer.get("/players/Alice/runs").json()["results"]
        assert (row["id"], "ended_at" in row) == (daily.id, False)
    own = caller(alice).get("/players/Alice/runs").json()["results"]
    assert [(row["id"], row["rank"], row["solved"], row["reviewable"]) for row in own] == [
        (practice.id, None, 1, True),
        (daily.id, 1, 1, True),
        (removed.id, None, 1, True),
    ]
    assert refusal(api.get(f"/players/Alice/runs?after={practice.id}")) == (400, "bad_input")


def test_pages_of_runs_keep_their_game_and_their_place(api, alice):
    for back in (3, 2, 1):
        for game in ("tower", "die"):
            result(alice, back, game=game, on=TODAY - timedelta(days=back))
    alice.runs.update(begins_at=alice.created_at)
    assert sorted(listed(api, "/players/Alice/runs?limit=4")) == sorted(
        run.id for run in alice.runs.all()
    )
    wanted = listed(api, "/players/Alice/runs?game=die")
    following = pages(api, "/players/Alice/runs?game=die&limit=1")
    [first] = next(following)
    result(alice, 1, game="die")
    remove_run(moderator(), alice.runs.get(pk=first["id"]), "Helped")
    assert [first["id"], *(row["id"] for [row] in following)] == wanted
    assert len(wanted) == 3


def test_the_rating_history_names_its_runs_to_their_player_alone(api, alice, clock):
    runs = []
    for solve in (1, 4, 2):
        runs.append(play(start_practice(alice, "tower"), solve=solve, skip=1))
        clock.shift(timedelta(minutes=1))
    run_jobs()
    history = [row for page in pages(api, "/players/Alice/ratings/tower?limit=2") for row in page]
    assert [row["number"] for row in history] == [3, 2, 1]
    latest, before, first = history
    assert set(latest) == {"number", "day", "value", "deviation", "change"}
    assert (latest["change"], first["change"]) == (latest["value"] - before["value"], None)
    assert api.get("/players/Alice").json()["games"]["tower"]["rating"]["value"] == latest["value"]
    own = listed(caller(alice), "/players/Alice/ratings/tower", "run")
    assert own == [run.id for run in reversed(runs)]
    assert listed(api, f"/players/Alice/ratings/tower?before={'9' * 30}", "number") == [3, 2, 1]
    assert api.get("/players/Alice/ratings/die").json() == {"results": [], "next": None}


@pytest.mark.parametrize(
    "route", ["runs?game=chess", "runs?limit=0", "runs?after=%00", "ratings/die?before=x"]
)
def test_a_bad_query_is_named(api, alice, route):
    answer = api.get(f"/players/Alice/{route}")
    assert refusal(answer) == (400, "bad_input")
    assert answer.json()["message"].startswith(route.split("?")[1].split("=")[0])


def test_an_unknown_game_has_no_ratings(api, alice):
    assert refusal(api.get("/players/Alice/ratings/chess")) == (404, "not_found")


def test_queries_do_not_grow_with_the_days_played(api, alice):
    def queries(days):
        for back in days:
            result(alice, back, on=TODAY - timedelta(days=back))
        api.get("/players/Alice")  # The first read settles the weeks that are over.
        with CaptureQueriesContext(connection) as captured:
            assert {api.get(route.format("Alice")).status_code for route in ROUTES} == {200}
        return len(captured)

    assert queries([1, 8]) == queries([2, 3, 4, 9, 10])


def test_the_docs_page_describes_them(db, client):
    page = client.get("/docs/api").text
    for operation in ("get_player", "list_player_runs", "list_player_ratings"):
        assert f'id="{operation}"' in page
    assert "<code>games.*.recent[].reviewable</code>" in page
