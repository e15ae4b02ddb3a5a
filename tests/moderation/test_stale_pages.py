"""A moderator's button acts on what its page showed, or on nothing."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.accounts.actions.names import rename
from games.accounts.models import Player
from games.errors import BadInputError, RefusedError
from games.moderation.actions import decisions
from games.moderation.actions.reports import report
from games.moderation.actions.roles import set_roles
from games.moderation.models import Decision, Report
from tests.support.forms import form_on, new_browser
from tests.support.play import account, play_daily
from tests.support.staff import moderator

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def maud():
    return moderator()


@pytest.fixture
def client(maud):
    return new_browser(maud)


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]*)">{text}</a>', page.text)[1])


def decide(client, address, button):
    return form_on(client.get(address), button).filled(reason="Because").send(client)


def test_a_rename_is_not_forced_on_a_name_that_the_page_did_not_show(client):
    player = account("Rude")
    button = link(client.get(f"/admin/games/player/{player.pk}/"), "Force a rename")
    rename(player, "Polite")
    assert "Rude is now called Polite" in decide(client, button, "Force a rename").text
    assert (Player.objects.get(pk=player.pk).name, player.barred_names.count()) == ("Polite", 0)


def test_an_undo_does_not_take_a_name_that_the_player_chose_since(client, maud):
    player = account("Rude")
    decision = decisions.rename(maud, player, "Rude")
    rename(player, "Polite")
    page = decide(client, f"/admin/games/decision/undo/{decision.pk}/", "Undo")
    assert "since chosen the name Polite" in page.text
    record = client.get(f"/admin/games/player/{player.pk}/")
    decide(client, link(record, "Lift the bar"), "Lift the bar")
    rename(player, "Rude")
    assert Player.objects.get(pk=player.pk).name == "Rude"


@pytest.mark.parametrize("renames_first", [False, True])
def test_a_reported_name_can_be_barred_after_its_player_gave_it_up(client, renames_first):
    player, reporter = account("Rude"), new_browser(account("Rita"))
    form = form_on(reporter.get("/report/player/Rude"), "Send report").filled(reason="Rude")
    steps = [lambda: form.send(reporter), lambda: rename(player, "Polite")]
    for step in reversed(steps) if renames_first else steps:
        step()
    page = client.get(f"/admin/games/report/{Report.objects.get().pk}/")
    decide(client, link(page, "Bar the name"), "Bar the name")
    assert not Report.objects.get().is_open
    with pytest.raises(BadInputError, match="barred"):
        rename(player, "Rude")
    assert player.name == "Polite"


def test_a_second_report_keeps_the_first_ones_name():
    player, reporter = account("Rude"), account("Rita")
    report(reporter, player, None, "One")
    rename(player, "Ruder")
    report(reporter, player, None, "Two")
    assert sorted(Report.objects.values_list("name", flat=True)) == ["Rude", "Ruder"]


def test_a_run_that_another_moderator_has_judged_is_not_judged_unseen(client):
    run = play_daily(account("Petra"), solve=1)
    form = form_on(client.get(f"/admin/games/run/{run.pk}/"), "Clear the run")
    decisions.remove_run(moderator("Max"), run, "A script")
    assert "it is removed" in form.filled(reason="Looks fine").send(client).text
    assert Decision.objects.count() == 1


def test_roles_are_not_saved_over_another_admins_change():
    ada, player = Player.objects.create_superuser("Ada"), account("Petra")
    client = new_browser(ada)
    form = form_on(client.get(f"/admin/games/player/{player.pk}/roles/"), "Save")
    set_roles(ada, player, [], is_admin=True)
    assert "Their roles are now: Admin" in form.send(client).text
    assert Player.objects.get(pk=player.pk).is_superuser


def at_once(*actions):
    """How many of the actions were taken, each on a connection of its own."""
    together = Barrier(len(actions))

    def take(action):
        try:
            together.wait()
            return bool(action())
        except RefusedError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return sum(threads.map(take, actions))


@pytest.mark.usefixtures("transactional_db")
def test_of_two_moderators_who_decide_at_once_one_does():
    one, other = (Player.objects.create_superuser(name) for name in ("Ada", "Bob"))
    run = play_daily(account("Petra"), solve=1)
    taken = [
        at_once(
            lambda: decisions.clear_run(one, run, "Fine", seen=""),
            lambda: decisions.remove_run(other, run, "A script", seen=""),
        ),
        at_once(
            lambda: decisions.rename(one, run.player, "Rude", seen="Petra"),
            lambda: decisions.rename(other, run.player, "Rude", seen="Petra"),
        ),
        at_once(lambda: decisions.ban(one, other, "No"), lambda: decisions.ban(other, one, "No")),
    ]
    assert taken == [1, 1, 1]
    assert (Decision.objects.count(), Player.objects.admins().count()) == (3, 1)
