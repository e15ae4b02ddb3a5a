from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.actions import create_league, join_league
from games.runs.actions.starting import start_daily
from games.runs.queries.records import best_score, streak
from tests.support.events import make_event, play_event
from tests.support.play import account


def names(event):
    return [row.name for row in settled_day_leaderboard(event).page_after().rows]


def test_an_event_ranks_on_its_own_leaderboard_and_counts_for_nothing_else(db):
    ada, bo = account("Ada"), account("Bob")
    event = make_event(ada)
    play_event(ada, event, solve=1)
    play_event(bo, event, solve=3)
    assert names(event) == ["Bob", "Ada"]
    assert [entry.board for entry in bo.entries.all()] == [f"tower/event-{event.pk}"]
    assert not bo.division_seats.exists()
    assert (streak(bo, start_daily(bo, "tower")[0].day), best_score(bo, "tower")) == (0, None)


def test_a_private_player_ranks_in_a_league_event_and_not_in_the_sites(db):
    ada, bo = account("Ada"), account("Bob")
    bo.is_private = True
    bo.save()
    league = create_league(ada, "Class")
    join_league(league, bo)
    events = make_event(ada, league), make_event(ada)
    for event in events:
        play_event(bo, event, solve=1)
    assert [names(event) for event in events] == [["Bob"], []]
