"""An account with more runs than one transaction erases."""

from datetime import timedelta

import pytest

from games.accounts.actions.deleting import erase_player
from games.accounts.models import Player
from games.errors import NotFoundError
from games.infra.models import Job
from games.moderation.actions.decisions import remove_run, unban
from games.runs.models import Run, Verdict
from tests.accounts.support import give_ways_in
from tests.support.jobs import run_jobs
from tests.support.pages import visiting_as, who
from tests.support.play import play_daily
from tests.support.staff import moderator


@pytest.fixture
def veteran(api, clock, monkeypatch):
    monkeypatch.setattr("games.runs.receivers.RUNS_ERASED_AT_ONCE", 2)
    caller = api.sign_up("Ada")
    for _ in range(5):
        play_daily(Player.objects.get(), solve=1)
        clock.shift(timedelta(days=1))
    return caller


def test_it_vanishes_at_once_and_a_job_erases_the_rest(api, client, veteran):
    Player.objects.update(email="ada@example.com")
    browser, run_ids = visiting_as(Player.objects.get()), Run.objects.values_list("pk", flat=True)
    assert {api.get(f"/runs/{run_id}").status_code for run_id in list(run_ids)} == {200}

    assert veteran.delete("/me").status_code == 204

    assert Run.objects.count() == 3
    assert {api.get(f"/runs/{run_id}").status_code for run_id in run_ids.all()} == {404}
    assert (veteran.get("/me").status_code, who(browser)) == (401, None)
    assert client.get("/players/Ada").status_code == 404
    assert api.get("/leaderboards/tower/all-time").json()["count"] == 0
    assert not Player.objects.exclude(email="").exists()
    api.sign_up("Ada")

    run_jobs()
    assert (Player.objects.count(), Run.objects.count(), Job.objects.count()) == (1, 0, 0)


def test_no_moderator_can_bring_it_back_meanwhile(veteran):
    ada = Player.objects.get()
    veteran.delete("/me")
    with pytest.raises(NotFoundError):
        unban(moderator(), ada, "A mistake.")


def test_the_admin_shows_nothing_of_it_meanwhile(veteran):
    ada, maud = Player.objects.get(), moderator()
    for run in Run.objects.all():
        remove_run(maud, run, "Too quick.")
    Run.objects.update(verdict=Verdict.HELD)
    browser, listed = visiting_as(maud), ["run", "player", "decision"]

    def rows():
        return [browser.get(f"/admin/games/{name}/").context["cl"].result_count for name in listed]

    assert rows() == [5, 2, 5]
    assert "none waiting" not in browser.get("/admin/").text
    veteran.delete("/me")
    assert rows() == [0, 1, 0]
    assert "none waiting" in browser.get("/admin/").text
    for page in (f"player/{ada.pk}", f"run/{Run.objects.first().pk}"):
        assert browser.get(f"/admin/games/{page}/").status_code == 404


def test_a_stray_job_erases_nobody_who_has_not_asked(veteran):
    erase_player.enqueue(Player.objects.get().pk)
    run_jobs()
    assert (Player.objects.count(), Run.objects.count(), Job.objects.count()) == (1, 5, 0)


def test_its_ways_in_go_before_the_job_runs(veteran):
    give_ways_in(ada := Player.objects.get())
    veteran.delete("/me")
    assert Player.objects.get() == ada
    ways = (ada.emailaddress_set, ada.socialaccount_set, ada.authenticator_set)
    assert [rows.count() for rows in ways] == [0, 0, 0]
