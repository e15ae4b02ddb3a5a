import pytest

from fewest_compat import solvers as released
from solvers import tower
from solvers.notations.source import Entry, Notation, PuzzleFile
from solvers.tower.notations import pebl
from tests.solvers.notations.examples import PEBL, problems, results
from tests.solvers.support import TOWER


@pytest.mark.parametrize("heights", ["5,5,5", " 5 5 5 ", [5, 5, 5], (5, 5, 5)])
def test_read_takes_the_heights_as_text_or_numbers(heights):
    reading = released.read(tower, PEBL, heights)
    assert results(reading)[0][0]["heights"] == [5, 5, 5]
    assert released.read(solver=tower, content=PEBL, heights=heights) == reading


def test_read_takes_a_limit():
    assert "more than 1 " in problems(released.read(tower, PEBL, limit=1))[0]


def test_a_notation_accepts_a_released_source():
    source = released.Source(f"Week 3\n{PEBL}", "5,5,5", False, [])
    assert pebl.PEBL.recognises(source)
    assert [entry.translate()["heights"] for entry in pebl.PEBL.entries(source)] == [(5, 5, 5)] * 2
    assert source.heights_used
    assert source.notes == ['Skipped line 1 as a heading ("Week 3").']


@pytest.mark.parametrize("used", [True, False])
def test_a_notation_written_for_source_sees_the_heights(monkeypatch, used):
    def entries(source):
        assert not source.heights_used
        source.heights_used = used
        yield Entry("line 1", lambda: {**TOWER, "heights": source.heights.split(",")})

    for name in ("heights", "heights_used"):
        monkeypatch.setattr(PuzzleFile, name, getattr(released, name), raising=False)
    monkeypatch.setattr(tower, "NOTATIONS", [Notation("theirs", lambda source: True, entries)])
    reading = released.read(tower, "anything", "4,4,4")
    assert results(reading)[0][0]["heights"] == [4, 4, 4]
    assert bool(reading.notes) != used
