import pytest

from games.accounts.models import Player
from tests.support.forms import new_browser


@pytest.fixture
def admin(db, clock):
    """An admin's browser."""
    return new_browser(Player.objects.create_superuser("Ada"))


@pytest.fixture
def other_admin(admin):
    return new_browser(Player.objects.create_superuser("Bea"))
