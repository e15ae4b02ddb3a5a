"""Each release's site, migrated on either storage, and also moved from SQLite to PostgreSQL."""

import json
from datetime import datetime, timedelta
from itertools import groupby

from django.contrib.auth.models import Permission
from django.core.cache import cache
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Event
from games.engine.rules.base import USUAL_CLOCK
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leaderboards.actions.standings import refresh_standings
from games.leaderboards.top_pages import top_pages
from games.moderation.actions.decisions import undo
from games.moderation.models import Decision, Measure, Report
from games.races.models import Race, RaceResult
from games.runs.models import Run
from tests.audit.conftest import audit
from tests.support.api import Api, refusal
from tests.support.events import play_event
from tests.support.pages import visiting_as
from tests.upgrade import FIXTURES
from tests.upgrade.answers import ask, cut_to, set_digests


def records(release):
    with (release / "answers.jsonl").open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def assert_same_answers(recorded, clock):
    assert recorded
    for at, asked_then in groupby(recorded, lambda record: record["at"]):
        clock.move_to(datetime.fromisoformat(at))
        cache.clear()
        top_pages.clear()
        for record in asked_then:
            question, expected = record["question"], record["answer"]
            assert cut_to(expected, ask(**question)) == expected, (at, question)


def test_there_is_a_fixture():
    assert list(FIXTURES.glob("*/site.sql"))


def test_every_run_rank_and_set_reads_back(release, facts, clock):
    recorded = records(release)
    paths = {record["question"]["path"] for record in recorded}
    assert {f"/api/v1/runs/{run.id}" for run in Run.objects.all()} <= paths
    assert set_digests() == facts["digests"]
    assert_same_answers(recorded, clock)


def test_ranks_worked_out_again_from_the_runs_are_the_same(release, facts, clock):
    for player in Player.objects.all():
        refresh_standings(player)
    boards = [each for each in records(release) if "/leaderboards/" in each["question"]["path"]]
    assert_same_answers(boards, clock)


def test_its_closed_days_pass_the_audit(facts, site):
    for game, date in facts["closed_days"]:
        passed, printed = audit(site.url, game, date)
        assert passed, printed


def test_passwords_sign_in_and_names_stay_taken(facts):
    def post(route, name):
        return Api().post(route, {"name": name, "password": facts["password"]})

    for name in facts["names"]:
        assert post("/sessions", name).json()["player"]["name"] == name
        assert post("/players", name).status_code == 409
    assert refusal(post("/players", facts["barred_name"])) == (400, "bad_name")
    assert post("/players", "Newcomer").status_code == 201


def test_the_run_that_was_open_can_be_finished_and_ranks(facts, site):
    player = Api(site.url, facts["open_run"]["token"])
    client = site.connect(player, facts["open_run"])
    while client.run["phase"] == "ready":
        client.solve_next()

    row = player.get(f"/leaderboards/{client.run['game']}/today/me").json()
    assert row["run"] == facts["open_run"]["id"]


def test_a_browsers_cookie_still_opens_its_pages_and_its_download(release, facts, client):
    asked = [each for each in records(release) if "session" in each["question"]]
    assert len(asked) == 2  # An account's and a guest's.
    for record in asked:
        client.cookies["sessionid"] = record["question"]["session"]
        assert client.get("/account").status_code == 200
        download = json.loads(client.get("/account/data").getvalue())
        assert download["name"] == record["answer"]["body"]["name"]
        assert download["runs"]


def test_the_finished_race_has_its_runs_and_the_result_that_it_showed(release, facts):
    [shown] = [each for each in records(release) if "/rooms/" in each["question"]["path"]]
    standings = shown["answer"]["body"]["standings"]
    race = Race.objects.get()
    assert race.finished_at == max(run.ended_at for run in race.runs.all())
    assert set(race.runs.all()) == set(Run.objects.filter(mode="race"))
    assert dict(RaceResult.objects.values_list("run", "rank")) == {
        row["run"]: row["rank"] for row in standings
    }


def test_the_log_of_previews_keeps_its_rows_its_permission_and_its_address(facts):
    reader = Player.objects.get(name="Maud")
    assert visiting_as(reader).get("/admin/games/look/").status_code == 403
    reader.user_permissions.add(Permission.objects.get(codename="view_look"))
    assert "Unfinished" in visiting_as(reader).get("/admin/games/look/").text


def test_a_ban_can_still_be_undone(facts):
    def is_listed():
        return ask(f"/api/v1/leaderboards/tower/all-time?around={facts['banned']}")["status"] == 200

    ban = Decision.objects.get(measure=Measure.BAN, player__name=facts["banned"])
    assert ban.moderator.has_perm("games.moderate")
    assert not is_listed()
    undo(ban.moderator, ban, "It was a misunderstanding.")
    assert is_listed()
    assert ask(f"/api/v1/runs/{ban.player.runs.get().id}/review")["body"]["puzzles"]
    assert ban.player.reports.get().is_open


def test_its_curators_can_run_events_and_its_players_stay_public(facts):
    curator = Player.objects.filter(groups__name="Curators").first()
    plan = {"title": "Cup", "source": "easy", "length": 2, "opens_at": timezone.now()}
    plan["closes_at"] = plan["opens_at"] + timedelta(hours=1)
    visiting_as(curator).post("/admin/games/event/new/?game=tower", plan)
    event = Event.objects.get()
    visiting_as(curator).post("/admin/games/series/new/", {"title": "Year", "events": event.pk})
    assert event.series.get().title == "Year"

    assert not Player.objects.filter(is_private=True).exists()
    assert set(Run.objects.values_list("event", "clock_percent")) == {(None, USUAL_CLOCK)}
    run = play_event(Player.objects.get(name="Maud"), event, solve=2)
    assert settled_day_leaderboard(event).row_of(run.player).rank == 1


def test_its_reports_and_decisions_still_open_in_the_admin(facts):
    client = visiting_as(Player.objects.get(name="Maud"))
    reports = Report.objects.select_related("player")
    assert reports
    for report in reports:
        assert report.player.name in client.get(f"/admin/games/report/{report.pk}/").text
    log = client.get("/admin/games/decision/").text
    assert all(line.get_measure_display() in log for line in Decision.objects.all())


def test_only_added_fields_are_overlooked():
    recorded = {"rows": [{"rank": 1}]}
    assert cut_to(recorded, {"rows": [{"rank": 1, "flag": "new"}], "count": 1}) == recorded
    for changed in ({}, {"rows": []}, {"rows": [{"rank": 2}]}, {"rows": [{"rank": 1}] * 2}):
        assert cut_to(recorded, changed) != recorded
