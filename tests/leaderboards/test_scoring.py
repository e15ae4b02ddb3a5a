from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from games.engine.rules import rules_for
from games.leaderboards.scoring import DayResult, Place, merit_of, sort_key, standings

MERITS = st.integers(-5000, 8_000_000)
TIMES = st.integers(0, 2**40 - 1)


def december(game, *days, curated=()):
    """Standings by name, from (day of the month, score, time)."""
    results = [
        DayResult(date(2026, 12, day), f"run{day}", score, time, "" if day in curated else "v1")
        for day, score, time in days
    ]
    return {period.slug: row for period, row in standings(rules_for(game), results).items()}


def test_a_week_sums_its_best_five_days_and_takes_the_quicker_of_equal_ones():
    scores = [(21, 50, 1), (22, 40, 2), (23, 30, 4), (24, 20, 8), (25, 10, 32), (26, 10, 16)]
    week = december("tower", *scores, (27, 5, 64), (28, 99, 128))["2026-W52"]
    assert (week.points, week.time_ms, week.score, week.run_id) == (150, 31, None, None)


def test_a_month_sums_its_best_twenty_days_and_all_time_every_day():
    rows = december("tower", *[(day, day, 10) for day in range(1, 26)])
    assert (rows["2026-12"].points, rows["2026-12"].time_ms) == (sum(range(6, 26)), 200)
    assert (rows["all-time"].points, rows["all-time"].time_ms) == (sum(range(1, 26)), 250)


def test_a_die_run_earns_a_hundred_less_its_extra_and_at_least_one():
    assert december("die", (1, 0, 5), (2, 12, 5), (3, 400, 5))["2026-12"].points == 100 + 88 + 1


def test_best_is_the_best_score_then_the_best_time_on_a_generated_set():
    best = december("die", (1, 0, 1), (2, 150, 9), (3, 150, 8), (4, 300, 1), curated=[1])["best"]
    assert (best.score, best.run_id) == (150, "run3")


def test_curated_days_alone_give_no_best():
    assert "best" not in december("tower", (1, 9, 1), curated=[1])


@given(st.lists(st.tuples(MERITS, TIMES, st.integers(1, 2**63 - 1)), unique=True))
def test_packed_places_sort_by_merit_then_time_then_player(rows):
    packed = sorted(Place(sort_key(merit, time), player).pack() for merit, time, player in rows)
    places = [Place.unpack(each) for each in packed]
    expected = sorted(rows, key=lambda row: (-row[0], row[1], row[2]))
    assert [(merit_of(key), player) for key, player in places] == [(m, p) for m, _, p in expected]
