from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from games.runs.streaks import PLAYED, VOID, PlayedDays

steps = st.sets(st.integers(0, 25))


def on(step):
    return date(2026, 12, 20) + timedelta(days=step)


def lengths_by_counting(played, void):
    lengths = {-1: 0}
    for step in range(30):
        goes_on = step in played or step in void
        lengths[step] = lengths[step - 1] + (step in played) if goes_on else 0
    return lengths


@given(played=steps, void=steps, today=st.integers(0, 29), shuffler=st.randoms())
def test_marks_give_what_counting_day_by_day_does(played, void, today, shuffler):
    spans = [(on(step), PLAYED) for step in played] + [(on(step), VOID) for step in void]
    shuffler.shuffle(spans)
    days, lengths = PlayedDays(spans), lengths_by_counting(played, void)

    assert list(days) == [on(step) for step in sorted(played)]
    assert days.streak(on(today)) == lengths[today - 1] + (today in played)
    assert days.longest_streak() == max(lengths.values())
    assert days.days_reaching(3) == [on(step) for step in sorted(played) if lengths[step] == 3]
