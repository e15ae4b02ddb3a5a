import pytest

from games.accounts.actions.deleting import delete_player
from games.accounts.models import Player
from games.errors import NotAllowedError
from games.runs.actions.starting import start_practice
from games.web.sockets.base import Close
from tests.support.api import PASSWORD
from tests.support.pages import visiting_as, who, words
from tests.support.play import account


def test_a_new_password_closes_the_sockets_of_every_browser_but_its_own(site):
    ada = account("Ada")
    here, elsewhere = visiting_as(ada), visiting_as(ada)

    def playing(client):
        cookie = f"sessionid={client.cookies['sessionid'].value}"
        run = {"id": start_practice(ada, "tower").id}
        return site.connect(site.api, run, headers={"Cookie": cookie, "Origin": site.url})

    own, other = playing(here), playing(elsewhere)
    here.post("/account/password", {"current_password": PASSWORD, "password": "a new long one"})
    assert other.close_code() == Close.SIGNED_OUT
    assert own.command("next")["seq"] == 1
    assert (who(here), who(elsewhere)) == ("Ada", None)


def test_the_only_admin_cannot_delete_their_account(db):
    ada = Player.objects.create_superuser("Ada", PASSWORD)
    page = visiting_as(ada).post("/account/delete", {"current_password": PASSWORD})
    assert "Ada is the only admin" in words(page)
    bob = Player.objects.create_superuser("Bob", PASSWORD)
    delete_player(ada)
    with pytest.raises(NotAllowedError):
        delete_player(bob)
