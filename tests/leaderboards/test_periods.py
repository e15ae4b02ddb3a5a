from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.errors import BadInputError, NotFoundError
from games.leaderboards.periods import parse_period, periods_of, week_of


@pytest.mark.parametrize("on", [date(2026, 12, 31), date(2027, 1, 1), date(2027, 1, 3)])
def test_the_days_around_new_year_share_the_old_years_last_week(on):
    assert week_of(on).slug == "2026-W53"


@given(st.dates(max_value=date(9999, 12, 1)))
def test_each_period_of_a_date_holds_it_and_is_found_by_its_name(on):
    for period in periods_of(on):
        assert period.first <= on <= period.last
        assert parse_period(period.slug) == period


@pytest.mark.parametrize(
    "slug", ["2026-02-30", "2026-13", "2026-00", "2027-W53", "2026-W00", "0000-01", "9999-W52"]
)
def test_a_period_that_the_calendar_lacks_is_bad_input(slug):
    with pytest.raises(BadInputError):
        parse_period(slug)


@pytest.mark.parametrize("slug", ["", "weekly", "2026", "2026-w52", "2026-12\n", "٢٠٢٦-١٢"])
def test_any_other_name_is_not_found(slug):
    with pytest.raises(NotFoundError):
        parse_period(slug)
