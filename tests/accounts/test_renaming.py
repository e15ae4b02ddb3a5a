import pytest

from games.accounts.actions.names import force_rename, rename, undo_forced_rename
from games.accounts.models import Player
from games.errors import BadInputError, ConflictError
from tests.support.pages import visiting_as, words
from tests.support.play import account


@pytest.fixture
def rude(db):
    return account("Rude")


def test_a_forced_rename_bars_the_name_for_everyone(rude):
    force_rename(rude)
    assert Player.objects.get().name.startswith("renamed-")
    assert "Pick another" in words(visiting_as(rude).get("/account"))
    for take in (lambda: rename(rude, "Rude"), lambda: account("RUDE")):
        with pytest.raises(BadInputError, match="barred"):
            take()


def test_the_player_can_still_sign_in_by_the_name_they_know(api, rude):
    force_rename(rude)
    assert api.sign_in("Rude").get("/me").json()["name"] == rude.name


def test_undoing_gives_the_name_back_once(rude):
    force_rename(rude)
    rename(rude, "Polite")
    undo_forced_rename(rude)
    assert Player.objects.named("rude").get().name == "Rude"
    with pytest.raises(ConflictError):
        undo_forced_rename(rude)
