import pytest

from games.accounts.models import Player
from games.runs.actions.starting import start_practice
from games.training.actions.starting import start_training
from tests.support.jobs import run_jobs
from tests.support.pages import figure, visiting_as, words
from tests.support.play import play, play_daily, reveal
from tests.support.training import named_miss, stock_up


def bury_a_ball(player):
    run = reveal(play(start_training(player, "tower"), solve=5, resign=False))
    run = play(reveal(run, *named_miss("tower", run.puzzle_set.puzzles[5], "buried")))
    run_jobs()
    return run


def test_train_goes_on_with_an_open_run_of_the_same_theme(ada):
    client = visiting_as(ada)
    first, again = (client.post("/games/tower/train").url for _ in range(2))
    assert first == again != client.post("/games/tower/train", {"theme": "buried"}).url
    assert "Continue training" in words(client.get("/training/tower"))


@pytest.mark.parametrize("address", ["/training/chess", "/training/die/buried"])
def test_an_unknown_game_or_theme_has_no_page(db, client, address):
    assert client.get(address).status_code == 404


def test_an_unknown_theme_makes_no_guest(db, client):
    assert client.post("/games/die/train", {"theme": "buried"}).status_code == 404
    assert not Player.objects.exists()


def test_the_result_counts_pars_and_shows_how_the_rating_moved(ada):
    first, client = bury_a_ball(ada), visiting_as(ada)
    page = client.get(f"/runs/{first.id}/result")
    assert "5 of 6 in par" in words(page)
    assert f"{round(first.rated.value)} new" in words(page)
    assert 'href="/training/tower/buried"' in page.text
    assert "ghost" not in page.text
    assert client.post(f"/runs/{first.id}/ghost").status_code == 409

    second = play(start_training(ada, "tower"), solve=8)
    gain = round(second.rated.value) - round(first.rated.value)
    assert f"+{gain}" in words(client.get(f"/runs/{second.id}/result"))


def test_a_die_run_that_is_left_early_still_has_a_result(ada):
    stock_up("die")
    run = play(start_training(ada, "die"), solve=1, skip=1)
    assert "1 of 2 in par" in words(visiting_as(ada).get(f"/runs/{run.id}/result"))


def test_other_results_offer_training_and_show_a_rating_that_moved(ada):
    client, daily = visiting_as(ada), play_daily(ada, solve=2)
    practice = play(start_practice(ada, "tower"), solve=2)
    run_jobs()
    pages = [client.get(f"/runs/{run.id}/result") for run in (daily, practice)]
    assert all('action="/games/tower/train"' in page.text for page in pages)
    assert [figure(page, "rating") for page in pages] == [None, f"{practice.rated.value:.0f}"]


def test_a_profile_shows_the_rating_over_time_and_links_each_mistake_to_its_theme(ada, client):
    assert figure(client.get("/players/Ada"), "rating") is None
    runs = [bury_a_ball(ada), play(start_training(ada, "tower"), solve=8)]
    page = client.get("/players/Ada")
    values = [round(run.rated.value) for run in runs]
    assert figure(page, "rating") == str(values[1])
    assert f"by run: {values[0]}, {values[1]}." in page.text
    assert "Ball buried 1 time" in words(page)
    assert page.text.count('href="/training/tower/') == 1
