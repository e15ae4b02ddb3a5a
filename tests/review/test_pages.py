from datetime import timedelta

import pytest

from games.accounts.models import Player
from games.runs.actions.starting import start_practice
from games.runs.models import Run
from tests.support.play import account, play, play_daily

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def ada(client):
    player = account("Ada")
    client.force_login(player)
    return player


def test_the_home_page_says_when_yesterdays_full_review_is_ready(client, clock, ada):
    run = play_daily(ada, solve=1, resign=False)
    assert "full review" not in client.get("/").text
    play_daily(ada, "die", solve=1)
    clock.move_to(run.day.ends_at + timedelta(minutes=10))
    assert "full review" not in client.get("/").text  # The open run comes first.
    play(run)
    assert "full review is ready in 19" in client.get("/").text
    clock.shift(timedelta(hours=1))
    home = client.get("/").text
    assert "full review is ready</strong>" in home
    assert f"/runs/{run.id}/review" in home
    clock.shift(timedelta(days=1))
    assert "full review" not in client.get("/").text


def test_an_open_runs_review_leads_back_to_play(client, ada):
    run = play_daily(ada, solve=1, resign=False)
    assert client.get(f"/runs/{run.id}/review").url == f"/runs/{run.id}/play"


def test_a_run_that_revealed_nothing_says_so(client, ada):
    assert "Nothing to review" in client.get(f"/runs/{play_daily(ada).id}/review").text


def test_an_open_daily_has_no_link_for_a_friend(client, ada):
    link = f"/runs/{play_daily(ada, solve=1).id}/try"
    assert link not in client.get(link.replace("try", "review")).text
    assert (client.get(link).status_code, client.post(link).status_code) == (409, 409)


def test_opening_a_friends_link_starts_nothing(client):
    run = play(start_practice(account("Bo"), "tower"), solve=1)
    assert "Can you do better?" in client.get(f"/runs/{run.id}/try").text
    assert (Player.objects.count(), Run.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("path", "status"), [("tower/23", 302), ("tower/5", 400), ("die/9", 400), ("chess/9", 404)]
)
def test_practice_starts_only_where_the_game_says(client, path, status):
    assert client.post(f"/practice/{path}").status_code == status
    assert list(Run.objects.values_list("offset", flat=True)) == [22] * (status == 302)


def test_a_banned_players_name_is_kept_off_their_replay(client):
    run = play(start_practice(account("Rudeword"), "tower"), solve=1)
    assert "Rudeword" in client.get(f"/runs/{run.id}/review").text
    Player.objects.update(is_banned=True)
    assert "Rudeword" not in client.get(f"/runs/{run.id}/review").text
