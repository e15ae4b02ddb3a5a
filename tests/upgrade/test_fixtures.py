"""Each release's site, migrated. On PostgreSQL it is migrated as SQLite and then copied over."""

import json
from datetime import datetime
from itertools import groupby

from django.core.cache import cache

from games.actions.moderation import undo
from games.actions.standings import refresh_standings
from games.api.top_pages import top_pages
from games.models import Decision, Measure, Player, Run
from tests.games.audit.conftest import audit
from tests.support.api import Api, refusal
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


def test_only_added_fields_are_overlooked():
    recorded = {"rows": [{"rank": 1}]}
    assert cut_to(recorded, {"rows": [{"rank": 1, "flag": "new"}], "count": 1}) == recorded
    for changed in ({}, {"rows": []}, {"rows": [{"rank": 2}]}, {"rows": [{"rank": 1}] * 2}):
        assert cut_to(recorded, changed) != recorded
