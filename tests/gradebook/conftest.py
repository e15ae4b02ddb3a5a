from types import SimpleNamespace

import pytest

from games.leagues.actions import create_league, join_league
from tests.support.events import make_event
from tests.support.pages import visiting_as
from tests.support.play import account


@pytest.fixture
def school(db, clock):
    """A teacher, three pupils, and homework that is open and that the teacher has not seen."""
    teacher, ann, bob, cat = (account(name) for name in ("Teacher", "Ann", "Bob", "Cat"))
    league = create_league(teacher, "Class 7")
    for pupil in (ann, bob, cat):
        join_league(league, pupil)
    event = make_event(teacher, league, pars=(3, 4, 5))
    return SimpleNamespace(
        teacher=teacher,
        ann=ann,
        bob=bob,
        cat=cat,
        league=league,
        event=event,
        client=visiting_as(teacher),
        book=f"/leagues/{league.pk}/gradebook",
        results=f"/events/{event.pk}/results",
    )
