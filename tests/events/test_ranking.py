from django.utils import timezone

from games.accounts.actions.deleting import delete_player
from games.dailies.models import Event, PuzzleSet
from games.events.actions.making import create_event
from games.events.actions.playing import start_event
from games.events.actions.tidying import remove_abandoned_events
from games.events.sets import Difficulty, generated_set
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.actions import create_league, delete_league, join_league
from games.runs.actions.starting import start_daily
from games.runs.queries.records import best_score, streak
from games.trust.actions.checks import start_check
from tests.support.events import HOURS, make_event, play_event
from tests.support.jobs import run_jobs
from tests.support.play import account
from tests.support.trust import PERFECT_DIE, STEADY, daily_as, play_as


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


def test_a_deleted_player_leaves_the_leaderboard_and_their_event_stays(owner, member):
    event = make_event(member)
    for player in (owner, member):
        play_event(player, event, solve=1)
    delete_player(member)
    run_jobs()
    assert (names(event), settled_day_leaderboard(event).count()) == (["Teacher"], 1)


def test_a_deleted_leagues_events_are_tidied_unless_they_were_played(owner, league, member):
    played, _ = make_event(owner, league), make_event(owner, league)
    play_event(member, played, solve=1)
    delete_league(league)
    assert remove_abandoned_events() == 1
    assert [each.event for each in PuzzleSet.objects.filter(purpose="event")] == [played]
    assert not Event.objects.visible_to(member).exists()


def test_a_program_is_held_in_an_event_as_in_a_daily(owner, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    event = make_event(owner, pars=(5, 6, 7, 8, 9, 10))
    assert play_event(owner, event, solve=6, move_ms=5).verdict == "held"
    assert names(event) == []


def test_a_rare_run_ranks_after_a_check_on_its_own_clock(owner, settings, clock):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    event = make_event(owner, pars=[8, 9, 10, 11] * 4, has_clock=False)
    held = play_as(STEADY, start_event(owner, event)[0], clock)
    assert (held.verdict, names(event)) == ("held", [])
    check, _ = start_check(owner, held)
    assert check.rules.time_limit_ms is None
    play_as(STEADY, check, clock)
    assert names(event) == ["Teacher"]


def test_any_game_can_have_an_event(owner, toy):
    puzzle_set = generated_set(owner, toy, 1, Difficulty.EASY)
    hours = {"opens_at": timezone.now(), "closes_at": timezone.now() + HOURS}
    event = create_event(owner, None, puzzle_set, title="Toy", **hours)
    play_event(owner, event, solve=1)
    assert names(event) == ["Teacher"]


def test_a_check_in_a_league_vouches_in_leagues_and_not_for_the_dailies(
    owner, league, settings, clock
):
    def play_perfectly():
        event = make_event(owner, league, game="die", pars=(28, 28, 26, 6, 6))
        return play_as(PERFECT_DIE, start_event(owner, event)[0], clock)

    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    held = play_perfectly()
    play_as(PERFECT_DIE, start_check(owner, held)[0], clock)
    held.refresh_from_db()
    assert (held.verdict, play_perfectly().verdict) == ("cleared", "")
    assert daily_as(PERFECT_DIE, owner, clock, "die").verdict == "held"
