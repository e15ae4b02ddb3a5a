import pytest

from games.leagues.actions import create_league
from tests.support.play import account


@pytest.fixture
def teacher(db, clock):
    return account("Teacher")


@pytest.fixture
def league(teacher):
    return create_league(teacher, "Class 7B")
