import pytest

from games.errors import NotAllowedError
from games.leagues.actions import create_league
from games.models import Player
from games.moderation.actions.roles import set_roles
from tests.rosters.support import pupils_of


def test_an_account_with_a_card_cannot_be_staff(db):
    admin = Player.objects.create_superuser("Ada")
    [pupil] = pupils_of(create_league(admin, "Class"), admin, "Ana")
    with pytest.raises(NotAllowedError, match="card"):
        set_roles(admin, pupil, [], is_admin=True)
