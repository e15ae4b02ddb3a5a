"""A run's end adds to its player's rows. That must give what working them out anew does."""

from datetime import timedelta
from random import Random

import pytest

from games.accounts.actions.privacy import set_private
from games.dailies.actions.days import ensure_day
from games.leaderboards.actions.form import settle_form
from games.leaderboards.actions.standings import add_day, refresh_standings
from games.leaderboards.models import BoardVersion, Entry, ScoreCount
from games.runs.actions.storing import announce_ending
from tests.support.jobs import run_jobs
from tests.support.leaderboards import TODAY, finished_run, result
from tests.support.play import account, play_daily


def stored():
    fields = [each.attname for each in Entry._meta.fields if each.name != "id"]
    return [
        set(Entry.objects.values_list(*fields)),
        set(BoardVersion.objects.values_list("board", "size")),
        {row[1:] for row in ScoreCount.objects.values_list()},
    ]


@pytest.mark.parametrize(("game", "is_private"), [("tower", False), ("die", True)])
def test_six_weeks_of_endings_leave_nothing_for_a_refresh_to_change(db, clock, game, is_private):
    ada, random = account("Ada"), Random(1)
    set_private(ada, is_private)
    for _ in range(36):
        merit = random.randrange(1, 4)
        how = {"solve": 5, "detours": merit} if game == "die" else {"solve": merit}
        play_daily(ada, game, **how, move_ms=random.choice([400, 500]))
        settle_form(game)
        added = stored()
        refresh_standings(ada)
        assert stored() == added
        clock.shift(timedelta(days=random.choice([1, 1, 1, 1, 2])))
    assert len(added[0]) > 36


def test_an_ending_that_is_announced_twice_counts_once(db, clock):
    run = play_daily(account("Ada"), solve=2)
    once = stored()
    add_day([run.player_id], run.day)
    assert stored() == once


def test_a_late_ending_that_a_refresh_has_counted_is_not_added_again(db, clock):
    yesterday = TODAY - timedelta(days=1)
    ada = result("Ada", 4, on=yesterday)
    (run := finished_run(ada, ensure_day("tower", TODAY), 9, 1000)).save()
    refresh_standings(ada, "tower", yesterday)
    announce_ending.enqueue(run.pk)
    run_jobs()
    assert ada.entries.get(board="tower/all-time").points == 13
    assert ada.entries.get(board=f"tower/{TODAY}").points == 9
