import pytest

from tests.support import staff
from tests.support.pages import visiting_as


@pytest.fixture
def cora(api):
    return staff.curator()


@pytest.fixture
def curating(cora):
    """A curator's browser."""
    return visiting_as(cora)


@pytest.fixture
def moderating(api):
    """A moderator's browser."""
    return visiting_as(staff.moderator())


@pytest.fixture
def draft(cora):
    return staff.draft_by(cora)
