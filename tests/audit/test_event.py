import pytest

from tests.audit.conftest import audit
from tests.support.events import HOURS, make_event, play_event
from tests.support.play import account


@pytest.fixture
def event(site, clock):
    """A closed event with no clock, in which a puzzle took longer than the usual one allows."""
    event = make_event(account("Cora"), has_clock=False)
    play_event(account("Ada"), event, solve=3)
    play_event(account("Bo"), event, solve=2, move_ms=30_000)
    clock.shift(2 * HOURS)
    return event


def test_a_closed_event_holds(site, event):
    passed, printed = audit(site.url, "event", event.pk, "--commitment", event.commitment)
    assert passed, printed
    assert "2 replayed" in printed
    assert f"Event {event.pk} holds." in printed


def test_a_changed_score_and_a_clock_that_runs_did_not_keep_are_named(stand_in, event):
    lying = stand_in("/leaderboard", lambda board: board["results"][1].update(score=99))
    passed, printed = audit(lying, "event", event.pk)
    assert (passed, "The row of Bo has score 99" in printed) == (False, True)
    lying = stand_in(f"/{event.pk}", lambda answer: answer.update(has_clock=True))
    passed, printed = audit(lying, "event", event.pk)
    assert (passed, "of its log is impossible" in printed) == (False, True)


def test_an_event_that_is_open_short_or_unknown(site, clock):
    short = make_event(account("Cora"), game="die")
    assert f"--commitment {short.commitment}" in audit(site.url, "event", short.pk)[1]
    clock.shift(2 * HOURS)
    assert audit(site.url, "event", short.pk)[0]
    assert "404" in audit(site.url, "event", "0" * 12)[1]
    assert "is not an event's id" in audit(site.url, "event", "Winter cup")[1]
