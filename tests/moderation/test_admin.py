import pytest
from django.contrib.auth.models import Group
from django.test import Client

from games.accounts.models import Player
from games.moderation.models import Decision, Measure
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily
from tests.support.staff import listed

LOG = "/admin/games/decision/"


@pytest.fixture
def administering(api):
    return visiting_as(Player.objects.create_superuser("Ada", "unused"))


def test_the_queue_holds_only_held_runs_with_their_reason(moderating, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    held = play_daily(account("Robot"), solve=2, move_ms=1)
    play_daily(account("Petra"), solve=2)
    queue = moderating.get("/admin/games/run/").text
    assert held.verdict_text in queue
    assert "Petra" not in queue
    assert "Petra" in moderating.get("/admin/games/run/?verdict=any").text


def test_a_ban_is_logged_with_who_and_why_and_undone_from_the_log(moderating):
    player = play_daily(account("Petra"), solve=1).player
    assert "required" in moderating.post(f"{LOG}ban/{player.pk}/", {"reason": " "}).text
    moderating.post(f"{LOG}ban/{player.pk}/", {"reason": "<b>Spam</b>"})
    assert listed() == []
    undo, log = f"{LOG}undo/{Decision.objects.get().pk}/", moderating.get(LOG).text
    assert all(words in log for words in ("Maud", "&lt;b&gt;Spam", "Petra", undo))
    moderating.post(undo, {"reason": "Wrong player"})
    assert listed() == ["Petra"]
    assert undo not in moderating.get(LOG).text


@pytest.mark.parametrize("path", ["ban/x", "ban/99999999999999999999", "hang/1", "clear/none"])
def test_a_decision_on_nothing_is_not_found(moderating, path):
    assert moderating.post(f"{LOG}{path}/", {"reason": "Because"}).status_code == 404


def test_a_role_makes_an_account_staff_and_losing_it_ends_that(administering):
    player = account("Petra")
    client, roles = visiting_as(player), f"/admin/games/player/{player.pk}/roles/"
    administering.post(roles, {"groups": Group.objects.get(name="Curators").pk})
    assert client.get("/admin/games/draft/").status_code == 200
    administering.post(roles, {})
    assert client.get("/admin/games/draft/", follow=True).status_code == 403
    assert player.decisions.filter(measure=Measure.ROLES).count() == 2


def test_an_admin_cannot_step_down_alone(administering):
    ada = Player.objects.get(name="Ada")
    assert "Another admin" in administering.post(f"/admin/games/player/{ada.pk}/roles/", {}).text


def test_a_password_link_works_and_is_logged(administering):
    url = f"/admin/games/player/{account('Petra').pk}/password/"
    link = administering.post(url, {"reason": "Asked in class"}, follow=True).context["url"]
    assert 'type="password"' in Client().get(link, follow=True).text
    assert Decision.objects.get().measure == Measure.RESET


def test_a_list_writes_days_and_instants_as_the_site_does(moderating):
    play_daily(account("Petra"), solve=1)
    page = moderating.get("/admin/games/run/?verdict=any").text
    assert "Tower, 25 Dec 2026" in page
    assert "25 Dec 2026, 12:00" in page
