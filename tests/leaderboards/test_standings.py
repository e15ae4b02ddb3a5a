from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.actions.deleting import delete_player
from games.dailies.actions.days import ensure_day
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.actions.standings import refresh_day, refresh_standings
from games.leaderboards.models import BoardVersion, Entry, ScoreCount
from games.leaderboards.queries.leaderboards import Placing
from games.leaderboards.scoring import merit_of
from games.runs.models import Run, Verdict
from tests.support.leaderboards import TODAY, crowd, player_named, result


def assert_counts_match_rows():
    rows = list(Entry.objects.values_list("board", "sort_key"))
    sizes = BoardVersion.objects.exclude(size=0).values_list("board", "size")
    counts = {
        (each.board, each.merit): each.players for each in ScoreCount.objects.exclude(players=0)
    }
    assert dict(sizes) == Counter(board for board, _ in rows)
    assert counts == Counter((board, merit_of(key)) for board, key in rows)


def test_counts_stay_right_when_scores_deletions_and_a_whole_day_race(transactional_db, clock):
    leavers = crowd([(number, 1) for number in range(8)], prefix="leaver")
    days = [ensure_day("tower", date(2026, 12, number)) for number in (20, 24, 25)]
    players = [player_named(f"p{number}") for number in range(8)]

    def work(number):
        try:
            for day in days[:: 1 if number % 2 else -1]:
                result(players[number], number % 3, on=day.date)
            delete_player(leavers[number])
            refresh_day(days[-1])
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(8)))
    assert_counts_match_rows()
    assert settled_leaderboard("tower", "today").histogram() == {0: 3, 1: 3, 2: 2}


def test_a_removed_run_gives_way_to_the_next_best(db, clock):
    alice = result("Alice", 4, on=date(2026, 12, 24))
    result(alice, 9)
    Run.objects.filter(score=9).update(verdict=Verdict.REMOVED)
    refresh_standings(alice, "tower", TODAY)
    rows = [
        settled_leaderboard("tower", slug).row_of(alice) for slug in ("today", "2026-12", "best")
    ]
    assert [row and row.points for row in rows] == [None, 4, 4]
    assert_counts_match_rows()


def test_a_refresh_costs_the_same_few_queries_however_long_the_history(db, clock):
    def queries(name, days):
        for number in range(26 - days, 26):
            player = result(name, number, on=date(2026, 12, number))
        player.runs.filter(day__date=TODAY).update(score=99)
        with CaptureQueriesContext(connection) as captured:
            refresh_standings(player, "tower", TODAY)
        return len(captured)

    assert queries("Newcomer", 1) == queries("Regular", 6) <= 9


def test_a_histogram_counts_scores_and_a_percentile_counts_who_did_no_better(db, clock):
    players = crowd([(0, 1), (4, 1), (4, 1), (4, 2), (120, 1)], game="die")
    board = settled_leaderboard("die", "today")
    assert list(board.histogram().items()) == [(0, 1), (4, 3), (120, 1)]
    assert [board.placing_of(player).percentile for player in players] == [100, 75, 75, 25, 0]
    assert Placing(1, 1).percentile == 100
