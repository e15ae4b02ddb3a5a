import pytest

from games.accounts.models import Player
from tests.factors.support import App, browser_of
from tests.support.api import PASSWORD


@pytest.fixture
def ada(db, clock, settings):
    """An admin, on a site that needs a second factor."""
    settings.FEWEST_SECOND_FACTOR = True
    return Player.objects.create_superuser("Ada", PASSWORD)


@pytest.fixture
def owner(ada):
    return browser_of(ada)


@pytest.fixture
def app(owner):
    return App.set_up(owner)
