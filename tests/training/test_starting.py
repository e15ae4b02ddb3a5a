from datetime import timedelta
from math import exp
from statistics import fmean

import pytest

from games.accounts.actions.deleting import delete_player
from games.dailies.models import PuzzleSet
from games.engine.rules import GAMES
from games.ratings.queries import rating_of
from games.runs.actions.starting import start_daily
from games.runs.actions.tidying import remove_unused_sets
from games.training.actions.hints import Level, give_hint
from games.training.actions.misses import MISSES_KEPT, record_misses
from games.training.actions.starting import start_training
from games.training.actions.stocking import restock
from games.training.choosing import RUNS_A_PAR
from games.training.models import Miss, StockPuzzle
from games.training.queries import habits_of
from solvers import die, tower
from solvers.coach.mistakes import temptations
from solvers.people.difficulty import difficulty
from solvers.people.person import Person
from studies.players import person
from tests.support.jobs import run_jobs
from tests.support.play import account, play, reveal, solution
from tests.support.training import named_miss, rate, stock_up
from tests.support.trust import play_as


def pars(run):
    return [puzzle["par"] for puzzle in run.puzzle_set.puzzles]


def essences(puzzles):
    return {tower.essence(puzzle) for puzzle in puzzles}


def come_back(run):
    return [run.puzzle_set.puzzles[number - 1] for number in run.training.came_back]


def test_a_newcomer_starts_at_the_bottom(ada):
    stock_up("die")
    run = start_training(ada, "tower")
    assert (len(essences(run.puzzle_set.puzzles)), pars(run)[0]) == (8, 1)
    assert max(pars(run)) <= 7
    assert run.puzzle_set.puzzles[0]["heights"] == [3, 2, 1]
    first, *_, last = die_pars = pars(start_training(ada, "die"))
    assert (len(die_pars), first) == (3, 6)
    assert last <= 11


@pytest.mark.parametrize(("value", "balls"), [(1300, 3), (2050, 5)])
def test_the_puzzles_suit_the_rating(ada, value, balls):
    puzzles = start_training(rate(ada, value), "tower").puzzle_set.puzzles
    chances = [difficulty(tower.parse(each)) ** exp((1500 - value) / 200) for each in puzzles]
    assert 0.65 < fmean(chances) < 0.8
    assert {sum(map(len, puzzle["goal"])) for puzzle in puzzles} == {balls}


def test_real_runs_lead_a_strong_player_up_and_a_weak_one_down(ada, clock):
    players = {ada: 2, account("Bob"): -1}
    for player, skill in players.items():
        for _ in range(4):
            play_as(person(Person(skill)), start_training(player, "tower"), clock)
    strong, weak = (rating_of(player.pk, "tower") for player in players)
    assert weak.value < 1500 < 1750 < strong.value


def test_the_next_run_has_other_puzzles(ada):
    first, second = (start_training(rate(ada, 1700), "tower") for _ in range(2))
    assert not essences(first.puzzle_set.puzzles) & essences(second.puzzle_set.puzzles)


@pytest.mark.parametrize("game", ["tower", "die"])
def test_every_puzzle_of_a_theme_tempts_its_mistake(db, clock, game):
    stock_up(game)
    ada, rules = account("Ada"), GAMES[game]
    for theme in rules.themes:
        puzzles = start_training(ada, game, theme.name).puzzle_set.puzzles
        assert len(puzzles) == rules.training_size
        assert all(theme.name in temptations(rules.solver.parse(each)) for each in puzzles)


def test_a_quarter_at_most_are_misses_come_back_recoloured_unrated_and_once(ada):
    missed = play(start_training(ada, "tower"), skip=5).puzzle_set.puzzles[:5]
    run_jobs()
    runs = [start_training(rate(ada, 1700), "tower") for _ in range(4)]

    assert [len(come_back(run)) for run in runs] == [2, 2, 1, 0]
    again = [puzzle for run in runs for puzzle in come_back(run)]
    assert essences(again) == essences(missed)
    assert not any(puzzle in missed for puzzle in again)
    assert len(play(runs[0], solve=8).rated.puzzles) == 6


def test_die_brings_one_back_mirrored_in_every_other_run(ada, clock):
    stock_up("die")
    missed = play(start_training(ada, "die"), skip=3).puzzle_set.puzzles
    run_jobs()
    runs = []
    for _ in range(3):
        clock.shift(1)
        runs.append(start_training(rate(ada, 1800, "die"), "die"))

    assert [len(come_back(run)) for run in runs] == [1, 0, 1]
    [again], grid = come_back(runs[0]), missed[0]["grid"]
    assert again["grid"] in (grid[::-1], [row[::-1] for row in grid])
    assert len(solution("die", again)) == again["par"] == missed[0]["par"]


def test_a_miss_that_is_out_of_reach_waits(ada):
    stock_up("die")
    play(start_training(ada, "die"), skip=3)
    run_jobs()
    Miss.objects.update(difficulty=difficulty(die.parse(die.generate_one("0" * 64, 20))))
    assert come_back(start_training(rate(ada, 1500, "die"), "die")) == []
    assert len(come_back(start_training(rate(ada, 2100, "die"), "die"))) == 1


def test_a_dailys_miss_is_neither_counted_nor_brought_back_until_the_day_closes(ada, clock):
    daily = reveal(play(start_daily(ada, "tower")[0], solve=4, resign=False))
    missed = daily.puzzle_set.puzzles[4]
    play(reveal(daily, *named_miss("tower", missed, "buried")))
    run_jobs()
    rate(ada, 1600)
    assert come_back(start_training(ada, "tower")) == []
    assert [habit.times for habit in habits_of(ada, GAMES["tower"])] == [0] * 5

    clock.shift(timedelta(days=1))
    assert come_back(start_training(ada, "tower", "undone")) == []
    assert essences(come_back(start_training(ada, "tower", "buried"))) == essences([missed])
    theme, times = habits_of(ada, GAMES["tower"])[0]
    assert (theme.name, times) == ("buried", 1)


def test_a_puzzle_that_needed_a_hint_comes_back(ada):
    run = reveal(start_training(ada, "tower"))
    give_hint(ada, run, Level.MOVE)
    play(reveal(run, *solution("tower", run.puzzle_set.puzzles[0])))
    run_jobs()
    assert list(ada.misses.values_list("number", "theme")) == [(1, "")]


def test_only_the_latest_misses_are_kept_and_a_repeated_job_adds_none(ada):
    runs = [play(start_training(ada, "tower"), skip=8) for _ in range(MISSES_KEPT // 8 + 1)]
    record_misses.function([run.pk for run in runs] + [runs[-1].pk])
    record_misses.function([runs[-1].pk])
    assert ada.misses.count() == MISSES_KEPT
    assert runs[-1].misses.count() == 8


def test_an_empty_stock_is_filled_on_demand_from_the_bottom_and_then_grows(db, clock):
    assert len(pars(start_training(account("Ada"), "tower"))) == 8
    stocked = StockPuzzle.objects.filter(game="tower").values_list("par", flat=True)
    assert set(stocked) == set(range(1, 8))
    run_jobs()
    assert set(stocked.all()) == set(range(1, 10))


def test_what_is_handed_out_is_replaced_and_the_stock_stays_bounded(db, clock, toy):
    ada, stock = account("Ada"), StockPuzzle.objects.filter(game=toy.name)
    while restock(toy):
        pass
    full = len(set(stock.values_list("par"))) * RUNS_A_PAR * toy.training_size
    start_training(ada, toy.name)
    assert (stock.count(), stock.filter(handed_out=True).count()) == (full, 8)
    restock(toy)
    assert (stock.count(), stock.filter(handed_out=True).count()) == (full, 0)


def test_a_rush_that_outruns_the_stock_still_gets_whole_runs(ada):
    StockPuzzle.objects.update(handed_out=True)
    assert len(pars(start_training(ada, "tower"))) == 8


def test_the_set_of_a_deleted_player_is_tidied_away(ada, clock):
    start_training(ada, "tower")
    delete_player(ada)
    clock.shift(timedelta(hours=2))
    assert (remove_unused_sets(), PuzzleSet.objects.count()) == (1, 0)
