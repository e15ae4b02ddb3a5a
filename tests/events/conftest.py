import pytest

from games.leagues.actions import create_league, join_league
from tests.support.play import account


@pytest.fixture
def owner(db, clock):
    return account("Teacher")


@pytest.fixture
def league(owner):
    return create_league(owner, "Class 7")


@pytest.fixture
def member(league):
    player = account("Pupil")
    join_league(league, player)
    return player
