import re

import pytest

from games.audit.records import PublishedDay, Row, read
from games.audit.server import AuditError

ROW = {"rank": 1, "name": "Ada", "points": 9, "score": 4, "time_ms": 700, "run": "abc"}


def test_a_record_is_a_named_tuple_without_the_other_fields():
    row = read(Row, {"mood": "calm", **ROW}, "a row")
    assert row == (1, "Ada", 9, 4, 700, "abc")
    assert row._asdict() == ROW


def test_only_a_field_that_may_be_null_may_be_left_out():
    day = PublishedDay("day", "opens", "ends", "closes", False, True, None, "hash", "seed", [{}])
    sent = day._asdict()
    del sent["generator"]
    assert read(PublishedDay, sent, "a day") == day
    del sent["seed"]
    with pytest.raises(AuditError, match="missing required field `seed`"):
        read(PublishedDay, sent, "a day")


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({**ROW, "rank": True}, "Expected `int`, got `bool` - at `$.rank`"),
        ({**ROW, "score": 4.0}, "Expected `int`, got `float` - at `$.score`"),
        ({**ROW, "time_ms": "700"}, "Expected `int`, got `str` - at `$.time_ms`"),
        (list(ROW.values()), "Expected `object`, got `array`"),
    ],
)
def test_nothing_is_coerced(sent, cause):
    with pytest.raises(AuditError, match=re.escape(f"a row that is malformed: {cause}")):
        read(Row, sent, "a row")
