from datetime import timedelta
from random import Random
from statistics import correlation, median

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from games.accounts.actions.deleting import delete_player
from games.accounts.models import Player
from games.dailies.models import Day, Event
from games.demo import crowd
from games.engine.rules import GAMES
from games.infra.clock import from_ms
from games.leaderboards.actions.settling import settled_day_leaderboard, settled_leaderboard
from games.leaderboards.actions.standings import refresh_standings
from games.leaderboards.models import Entry
from games.runs.models import Run
from tests.support.play import account, play_daily


def demo(players, days=1, verbosity=0):
    call_command("demo", players=players, days=days, verbosity=verbosity)


def stored_entries():
    return sorted(
        Entry.objects.values_list("player", "board", "sort_key", "points", "run"), key=str
    )


def schema():
    with connection.cursor() as cursor:
        tables = ("games_player", "games_run", "games_entry")
        return [connection.introspection.get_constraints(cursor, table) for table in tables]


@pytest.fixture(autouse=True)
def _site(transactional_db, clock):
    pass


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr("games.management.commands.demo.Random", lambda: Random(0))


def test_demo_runs_replay_to_their_results_and_rank_as_real_ones_would(toy, capsys):
    demo(6, days=2, verbosity=1)
    assert "6/6" in capsys.readouterr().err
    assert Day.objects.count() == 2 * len(GAMES)
    for run in Run.objects.select_related("day", "puzzle_set"):
        state = run.live().state
        for field in ("seq", "phase", "number", "score", "lives", "time_ms", "solved", "played"):
            assert getattr(run, field) == getattr(state, field)
        assert run.contest.opens_at <= run.begins_at < run.contest.ends_at
        assert run.ended_at == from_ms(state.at) <= timezone.now()
    loaded = stored_entries()
    for player in Player.objects.all():
        assert player.name.startswith("demo-")
        assert not player.has_usable_password()
        refresh_standings(player)
    assert stored_entries() == loaded
    for game in GAMES:
        board = settled_leaderboard(game, "today")
        assert board.count() == sum(board.histogram().values()) == 6
    events = Event.objects.filter(is_site_wide=True).order_by("opens_at")
    assert [(each.opened, each.closed) for each in events] == [(True, True), (True, False)]
    assert [settled_day_leaderboard(each).count() for each in events] == [6, 6]


def test_results_are_spread_and_the_good_at_one_game_tend_to_be_good_at_the_other(seeded):
    demo(200)
    boards = [settled_leaderboard(game, "today") for game in ("tower", "die")]
    assert all(len(board.histogram()) >= 5 for board in boards)
    by_name = [sorted(board.page_after(limit=200).rows, key=lambda r: r.name) for board in boards]
    assert correlation(*([row.rank for row in rows] for rows in by_name)) > 0.1


def test_a_large_load_leaves_the_schema_as_it_was_and_the_site_ready_to_play(monkeypatch):
    monkeypatch.setattr(crowd, "MANY_RUNS", 1)
    host, before = account("Host"), schema()
    demo(3)
    assert schema() == before
    play_daily(host, solve=1)
    play_daily(account("Newcomer"), solve=1)
    delete_player(Player.objects.filter(name__startswith="demo-").first())
    assert settled_leaderboard("tower", "all-time").count() == 4


def test_a_load_that_fails_leaves_nothing(monkeypatch):
    monkeypatch.setattr(crowd, "MANY_RUNS", 1)
    monkeypatch.setattr(crowd, "standings", None)
    before = schema()
    with pytest.raises(TypeError):
        demo(2)
    assert (schema(), Player.objects.count()) == (before, 0)


def test_a_site_that_has_been_played_on_is_left_alone(clock):
    play_daily(account("Alice"), solve=1)
    clock.shift(timedelta(days=1))
    with pytest.raises(CommandError, match="has been played on"):
        demo(5, days=3)
    assert (Player.objects.count(), Day.objects.count()) == (1, 1)


@pytest.mark.parametrize(("players", "days"), [(0, 1), (-1, 1), (1, 0), (10**7, 1), (1, 10**6)])
def test_a_size_out_of_range_is_refused(players, days):
    with pytest.raises(CommandError, match="is from 1 to"):
        demo(players, days)


def test_the_median_player_scores_as_a_real_newcomer_does(seeded):
    demo(400)
    scores = Run.objects.filter(game="tower", mode="daily").values_list("score", flat=True)
    assert 15 <= median(scores) <= 45 < max(scores)
