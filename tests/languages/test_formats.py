from datetime import date

import pytest
from django.utils import translation
from django.utils.formats import date_format

from frontend.templatetags.durations import duration, exact_duration
from games.infra.language import isolate, number, ordinal


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1,234.5", "8.4 s", "1:08.412", "1st", "21st", "5 March 2027"]),
        ("de", ["1.234,5", "8,4 s", "1:08,412", "1.", "21.", "5. März 2027"]),
        ("fr", ["1 234,5", "8,4 s", "1:08,412", "1er", "21e", "5 mars 2027"]),
        ("ja", ["1,234.5", "8.4秒", "1:08.412", "1位", "21位", "2027年3月5日"]),
        ("zh-hans", ["1,234.5", "8.4秒", "1:08.412", "第1名", "第21名", "2027年3月5日"]),
    ],
)
def test_figures_and_dates_follow_the_language(language, expected):
    with translation.override(language):
        written = [
            number(1234.5, 1),
            duration(8400),
            exact_duration(68_412),
            ordinal(1),
            ordinal(21),
        ]
        written.append(date_format(date(2027, 3, 5), "LONG_DATE"))
    assert [text.replace("\N{NO-BREAK SPACE}", " ") for text in written] == expected


def test_english_ranks():
    ranks = [ordinal(rank) for rank in (2, 3, 4, 11, 12, 13, 22, 23, 101, 111)]
    assert " ".join(ranks) == "2nd 3rd 4th 11th 12th 13th 22nd 23rd 101st 111th"


@pytest.mark.parametrize(
    ("language", "name", "is_fenced"),
    [("en", "Ada", False), ("en", "ليلى", True), ("de", "דן", True), ("ar", "Ada!", True)],
)
def test_a_name_is_fenced_wherever_directions_meet(language, name, is_fenced):
    with translation.override(language):
        assert isolate(name) == (f"\u2068{name}\u2069" if is_fenced else name)
