from datetime import timedelta

from games.leagues.actions import create_league
from games.training.queries import waiting_misses
from tests.support.events import make_event, play_event
from tests.support.jobs import run_jobs
from tests.support.play import account, play_daily


def test_a_miss_in_a_leagues_event_never_comes_back_in_a_run_that_anyone_can_open(db, clock):
    ann = account("Ann")
    homework = make_event(ann, create_league(ann, "Class"), pars=(5,))
    cup = make_event(ann, pars=(6,))
    for event in (homework, cup):
        play_event(ann, event, skip=1)
    daily = play_daily(ann, skip=1)
    run_jobs()
    clock.shift(timedelta(days=1))
    assert ann.misses.count() == 3
    waiting = [each.graded.puzzle for each in waiting_misses(ann, "tower")]
    assert waiting == [cup.puzzle_set.puzzles[0], daily.puzzle_set.puzzles[0]]
