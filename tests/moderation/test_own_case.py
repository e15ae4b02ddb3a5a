import pytest

from games.accounts.models import Player
from games.moderation.actions.decisions import ban, unban, undo
from games.moderation.actions.reports import report
from games.moderation.models import REASON_LENGTH, Report
from tests.support.pages import sign_in, visiting_as, who
from tests.support.play import account, play_daily
from tests.support.staff import moderator

pytestmark = pytest.mark.usefixtures("db", "clock")


def all_that_is_shown(viewer, filed):
    client = visiting_as(viewer)
    pages = ["report/", f"report/{filed.pk}/", f"player/{filed.player_id}/", f"run/{filed.run_id}/"]
    return "".join(client.get(f"/admin/games/{page}").text for page in pages)


def test_a_report_about_a_moderator_goes_to_the_others():
    maud = moderator()
    filed = report(account("Rita"), maud, play_daily(maud, solve=1), "She told me so")
    own, others = all_that_is_shown(maud, filed), all_that_is_shown(moderator("Max"), filed)
    assert [words in own for words in ("Rita", "She told me so")] == [False, False]
    assert [words in others for words in ("Rita", "She told me so")] == [True, True]
    assert "1 waiting" not in visiting_as(maud).get("/admin/").text


def test_an_admin_gets_their_own_report_only_when_alone_and_without_its_writer():
    ada = Player.objects.create_superuser("Ada")
    filed = report(account("Rita"), ada, play_daily(ada, solve=1), "Too quick")
    alone = all_that_is_shown(ada, filed)
    assert ("Too quick" in alone, "Rita" in alone) == (True, False)
    moderator()
    assert "Too quick" not in all_that_is_shown(ada, filed)


@pytest.mark.parametrize("by_undo", [False, True])
def test_no_cookie_from_before_a_ban_outlives_it(by_undo):
    maud, player = moderator(), account("Petra")
    client = visiting_as(player)
    decision = ban(maud, player, "Spam")
    undo(maud, decision, "Sorry") if by_undo else unban(maud, player, "Sorry")
    assert who(client) is None
    sign_in(client, "Petra")
    assert who(client) == "Petra"


def test_a_line_break_counts_as_one_character_of_a_report(client):
    account("Petra")
    client.post("/report/player/Petra", {"reason": "a" + "\r\nb" * 249 + "c"})
    assert len(Report.objects.get().reason) == REASON_LENGTH
