import pytest

from frontend.templatetags.durations import duration


@pytest.mark.parametrize(
    ("ms", "text"), [(0, "0.0 s"), (8_449, "8.4 s"), (59_950, "1:00.0"), (68_400, "1:08.4")]
)
def test_a_time_is_written_to_the_tenth(ms, text):
    assert duration(ms) == text
