from datetime import timedelta

import pytest
from django.core.cache import cache

from games.accounts.actions.players import create_guest
from games.moderation.actions.decisions import ban
from games.races.actions.ghosts import race_ghost
from games.review.models import Outcomes
from games.review.queries import field
from games.review.queries.field import field_of
from games.review.tasks import complete_fields
from games.runs.actions.starting import start_archive, start_practice, start_same_set
from tests.support.play import account, play, play_daily
from tests.support.staff import moderator

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_field_is_the_ranked_runs_that_reached_each_puzzle():
    run = play_daily(account("Ada"), solve=2, move_ms=300)
    play_daily(account("Bo"), solve=1, skip=1, move_ms=500)
    play_daily(account("Cy"), solve=1, move_ms=4000)
    play_daily(account("Di"), skip=1)
    play_daily(create_guest(), solve=3)
    figures = {
        number: (found["runs"], found["solve_rate"], found["median_time_ms"])
        for number, found in field_of(run).items()
    }
    assert figures == {1: (4, 0.75, 1000), 2: (2, 0.5, 600)}


def test_solving_over_par_is_told_from_solving_in_par():
    run = play_daily(account("Ada"), "die", solve=5, detours=1)
    play_daily(account("Bo"), "die", solve=5)
    assert [figures["par_rate"] for figures in field_of(run).values()] == [0.5, 1, 1, 1, 1]
    assert field_of(run)[1]["solve_rate"] == 1


def test_an_archive_run_is_measured_against_its_day(clock):
    daily = play_daily(account("Ada"), skip=1)
    clock.shift(timedelta(days=1))
    run = play(start_archive(account("Bo"), "tower", daily.day.date), solve=2)
    assert field_of(run) == {
        1: {"runs": 1, "sampled": False, "solve_rate": 0, "par_rate": 0, "median_time_ms": None}
    }


def test_a_practice_sets_field_is_everyone_who_tried_it():
    run = play(start_practice(create_guest(), "tower", 9), solve=1)
    play(start_same_set(create_guest(), run), skip=1)
    assert field_of(run)[9]["solve_rate"] == 0.5


def test_a_large_field_is_sampled_and_never_replayed(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(field, "SAMPLE_SIZE", 3)
    *_, run = (play_daily(account(name), solve=1) for name in ("Ada", "Bo", "Cy", "Di"))
    assert run.puzzle_set.day
    with django_assert_num_queries(1):
        first = field_of(run)[1]
    assert (first["runs"], first["sampled"]) == (3, True)


def test_runs_of_an_earlier_release_give_the_same_figures_until_they_are_summarised():
    run = play_daily(account("Ada"), "die", solve=5, detours=1)
    play_daily(account("Bo"), "die", solve=5, move_ms=700)
    figures, outcomes = field_of(run), set(Outcomes.objects.values_list())
    Outcomes.objects.all().delete()
    cache.clear()
    assert field_of(run) == figures
    complete_fields()
    assert set(Outcomes.objects.values_list()) == outcomes


def test_a_banned_player_leaves_the_field_at_once():
    run, rival = (play_daily(account(name), solve=1) for name in ("Ada", "Bo"))
    assert field_of(run)[1]["runs"] == 2
    ban(moderator(), rival.player, "A solver")
    assert field_of(run)[1]["runs"] == 1


def test_a_run_against_a_dailys_ghost_is_measured_against_that_day(clock, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    daily = play_daily(account("Ada"), solve=1)
    play_daily(account("Bot"), solve=3, move_ms=1)
    clock.shift(timedelta(days=1))
    run = play(race_ghost(create_guest(), daily), solve=1)
    assert field_of(run) == field_of(daily)
    assert field_of(run)[1]["runs"] == 1
