import pytest

from games.moderation.actions.decisions import ban
from games.moderation.models import Report
from games.runs.actions.starting import start_practice
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily
from tests.support.staff import moderator

pytestmark = pytest.mark.usefixtures("api")


def test_a_visitor_reports_a_name_and_a_second_report_replaces_the_first(client):
    player = account("Petra")
    for reason in ("Rude", "Very rude"):
        page = client.post("/report/player/petra", {"reason": reason}, follow=True)
        assert "Thank you" in page.text
    report = Report.objects.get()
    assert (report.player, report.run, report.reason) == (player, None, "Very rude")


def test_a_run_on_todays_leaderboard_can_be_reported(client):
    run = play_daily(account("Petra"), solve=1)
    client.post(f"/report/run/{run.id}", {"reason": "Too quick"})
    assert Report.objects.get().run == run


def test_nothing_unknown_or_private_can_be_reported(client):
    private = start_practice(account("Petra"), "tower")
    for path in ("player/Nobody", "player/%00", "run/%00", f"run/{private.id}"):
        assert client.get(f"/report/{path}").status_code == 404


@pytest.mark.parametrize("reason", [" ", "x" * 501, "a\0b"], ids=["blank", "long", "nul"])
def test_a_bad_reason_is_explained(client, reason):
    account("Petra")
    assert "errorlist" in client.post("/report/player/Petra", {"reason": reason}).text
    assert not Report.objects.exists()


def test_nobody_reports_themselves():
    page = visiting_as(account("Petra")).post("/report/player/Petra", {"reason": "Oops"})
    assert page.status_code == 400


def test_a_banned_players_name_is_kept_off_the_form_for_their_public_run(client, clock):
    run = play_daily(account("Petra"), solve=1)
    ban(moderator(), run.player, "A rude name")
    clock.shift(2 * 24 * 3600)
    page = client.get(f"/report/run/{run.id}")
    assert (page.status_code, "Petra" in page.text) == (404, False)
