from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from frontend.web import charts


@given(st.dictionaries(st.integers(0, 5000), st.integers(1, 10**6), min_size=1), st.data())
def test_a_histogram_holds_everyone_and_marks_the_bar_with_the_score(scores, data):
    score = data.draw(st.sampled_from(sorted(scores)))
    bars = charts.histogram(scores, score)
    assert sum(bar.players for bar in bars) == sum(scores.values())
    assert len(bars) <= charts.MOST_BARS
    assert all(0 <= bar.y <= 100 and bar.x + bar.width <= 100 for bar in bars)
    [marked] = [bar for bar in bars if bar.is_marked]
    ends = [int(end) for end in marked.label.rstrip("+").split("–")]
    assert ends[0] <= score
    assert score <= ends[-1] or marked.label.endswith("+")


def test_one_far_flung_score_does_not_squash_the_rest():
    bars = charts.histogram({**dict.fromkeys(range(10), 50), 900: 1}, marked=900)
    assert [bar.players for bar in bars[:10]] == [50] * 10
    assert (bars[-1].label, bars[-1].is_marked) == ("19+", True)


def test_a_trend_spaces_days_by_date_and_puts_better_at_the_top():
    extras = {date(2026, 12, 1): 10, date(2026, 12, 2): 0, date(2026, 12, 5): 5}
    points = charts.trend(extras, top=0, bottom=10).points
    assert [(point.x, point.y) for point in points] == [(0, 100), (25, 0), (100, 50)]


def test_a_calendar_starts_on_a_monday_and_ends_today():
    today = date(2027, 1, 1)
    cells = charts.calendar({today}, today).cells
    assert cells[0].date.isoweekday() == 1
    assert [cell for cell in cells if cell.played] == [cells[-1]]
