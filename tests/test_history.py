"""What a player or a moderator waits for must not grow with the site's age.

SQLite counts the steps of its virtual machine, which unlike time are the same in every run.
"""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection, transaction

from games.accounts.models import Player
from games.dailies.actions.days import ensure_day
from games.leaderboards.actions.form import settle_form
from games.leaderboards.actions.standings import refresh_players
from games.medals.models import Ceremony
from games.medals.tasks import hold_ceremonies
from games.runs.actions.attending import recount_attendance
from games.runs.actions.starting import start_daily
from games.runs.models import Run
from games.staff import paging
from tests.support.jobs import run_jobs
from tests.support.leaderboards import TODAY, finished_run, player_named
from tests.support.pages import visiting_as
from tests.support.play import play

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="It needs SQLite.")

# A profile lists the medals that its player has won. Ada comes fourth, and so wins none.
NAMES = ("Ada", "Bo", "Cy", "Di")
YOUNG, OLD = 110, 365


def add_history(days_ago):
    players = [player_named(name) for name in NAMES]
    days = [ensure_day("tower", TODAY - timedelta(days=back)) for back in days_ago]
    runs = [finished_run(p, day, 9 + n, 1000) for day in days for n, p in enumerate(players)]
    for run in runs:
        run.begins_at = run.ended_at = run.day.opens_at
    Run.objects.bulk_create(runs)
    refresh_players([player.pk for player in players], ["tower"], None)
    for player in players:
        recount_attendance(player.pk)
    Ceremony.objects.all().delete()
    hold_ceremonies()
    settle_form("tower")
    run_jobs()


def steps_of(work):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def page_steps(client, path):
    assert client.get(path).status_code == 200
    return steps_of(lambda: client.get(path))


@transaction.atomic
def costs(moderating):
    cache.clear()
    ada = Player.objects.get(name="Ada")
    run, _ = start_daily(ada, "tower")
    found = {"the run's end": steps_of(lambda: play(run, solve=2)), "its jobs": steps_of(run_jobs)}
    own = visiting_as(ada)
    for path in (
        *("/", "/players/Ada", "/runs/{}/result", "/runs/{}/review", "/api/v1/me"),
        *(f"/leaderboards/tower/{board}" for board in ("today", "2026-W52", "all-time", "form")),
    ):
        found[path] = page_steps(own, path.format(run.pk))
    for path in ("/admin/games/run/?verdict=any", f"/admin/games/player/{ada.pk}/"):
        found[path] = page_steps(moderating, path)
    transaction.set_rollback(True)
    return found


def test_a_year_of_history_costs_no_more_than_a_season(db, clock, moderating, monkeypatch):
    monkeypatch.setattr(paging, "PAGES_AHEAD", 1)
    add_history(range(1, YOUNG))
    young = costs(moderating)
    add_history(range(YOUNG, OLD))
    old = costs(moderating)
    assert {what: (young[what], old[what]) for what in old if old[what] > 1.1 * young[what]} == {}
