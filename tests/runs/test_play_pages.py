import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertRedirects

from games.accounts.models import Player
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Run
from tests.support.play import account, play, play_daily

pytestmark = pytest.mark.usefixtures("db", "clock")


def start(client, game="tower", mode="daily"):
    return client.post(reverse("start", args=[game]), {"mode": mode})


@pytest.fixture
def ada(client):
    player = account("Ada")
    client.force_login(player)
    return player


def test_one_post_makes_a_guest_and_leads_to_their_run(client):
    response = start(client)
    run = Run.objects.get()
    assertRedirects(response, f"/runs/{run.id}/play")
    assert run.player.is_guest
    assert run.counting


def test_starting_the_daily_again_leads_to_the_same_run_and_practice_to_a_new_one(client):
    assert start(client).url == start(client).url
    assert start(client, mode="practice").url != start(client, mode="practice").url
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("game", "mode", "status", "reason"),
    [("chess", "daily", 404, "no such game"), ("tower", "race", 400, "daily or practice")],
)
def test_a_bad_start_says_why_and_makes_no_guest(client, game, mode, status, reason):
    assertContains(start(client, game, mode), reason, status_code=status)
    assert not Player.objects.exists()


def test_a_start_needs_a_post_with_its_csrf_token():
    client = Client(enforce_csrf_checks=True)
    assert client.get(reverse("start", args=["tower"])).status_code == 405
    assertContains(start(client), "reload the page", status_code=403)
    assert not Run.objects.exists()


def test_only_its_player_can_open_a_run(client):
    url = start(client).url
    assert Client().get(url).status_code == 404


def test_opening_the_play_page_starts_no_clock(client):
    client.get(start(client).url)
    assert Run.objects.get().seq == 0


def test_an_ended_run_leads_to_its_result(client, ada):
    run = play_daily(ada, solve=1)
    assertRedirects(client.get(f"/runs/{run.id}/play"), reverse("result", args=[run.id]))


def test_the_header_shows_a_best_of_zero_as_zero(client, ada):
    play_daily(ada, "die", solve=5)
    assertContains(client.get(start(client, "die", "practice").url), 'data-part="best">0<')


def test_best_is_a_mark_to_beat_only_in_a_run_that_can_count_for_it(client, ada):
    def has_mark(run):
        return "data-to-beat" in client.get(f"/runs/{run.id}/play").text

    assert not has_mark(start_practice(ada, "tower"))
    play_daily(ada, solve=1)
    assert has_mark(start_practice(ada, "tower"))
    assert not has_mark(start_practice(ada, "tower", start_at=9))


@pytest.mark.parametrize(("game", "shown"), [("tower", False), ("die", True), ("climb", True)])
def test_a_sets_length_shows_unless_lives_end_the_run_long_before_it(client, toy, game, shown):
    assert ("data-shows-length" in client.get(start(client, game).url).text) == shown


def test_the_play_page_preloads_the_modules_of_its_own_game_only(client):
    page = client.get(start(client, "die").url).text
    assert "js/boards/die/cube.js" in page
    assert "runs/outbox.js" in page
    assert "js/boards/tower" not in page


def test_looking_at_the_home_page_makes_no_guest(client):
    assertContains(client.get("/"), "Learn first", count=2)
    assert not Player.objects.exists()


def test_the_home_page_shows_each_dailys_state_and_streak(client, ada, clock):
    play_daily(ada, "tower", solve=3)
    clock.shift(timedelta(days=1))
    play_daily(ada, "tower", solve=2)
    start_daily(ada, "die")
    home = client.get("/")
    for text in ("Score today: 4", "Best 7", "2-day streak", "In progress", "See result"):
        assertContains(home, text, count=1)


def test_yesterdays_daily_is_offered_until_it_closes_however_much_else_is_open(client, ada, clock):
    run, _ = start_daily(ada, "tower")
    play(run, solve=1, resign=False)
    for _ in range(5):
        start_practice(ada, "tower")
    clock.shift(timedelta(hours=12, minutes=29))
    assert f"/runs/{run.id}/play" in client.get("/").text
    clock.shift(timedelta(minutes=2))
    assert f"/runs/{run.id}/play" not in client.get("/").text


def test_a_game_with_no_words_or_lesson_of_its_own_still_gets_its_pages(client, toy):
    assertContains(client.get("/"), "Play Climb")
    assertContains(client.get("/how-to-play"), "Try the lesson", count=2)
    assertContains(client.get(start(client, toy.name).url), 'data-game="climb"')
    assert client.get(reverse("lesson", args=[toy.name])).status_code == 404


def lesson_buttons(client):
    return re.findall(
        r'name="mode" value="(\w+)"[^>]*>([^<]+)', client.get("/games/die/lesson").text
    )


def test_a_lesson_offers_the_daily_only_until_it_is_played(client, ada, clock):
    fresh = [("daily", "Skip to daily"), ("daily", "Play today’s Die")]
    assert lesson_buttons(client) == fresh
    run = play_daily(ada, "die", solve=1, resign=False)
    assert lesson_buttons(client)[1] == ("daily", "Continue today’s Die")
    play(run)
    assert lesson_buttons(client) == [
        ("practice", "Skip to practice"),
        ("practice", "Practise Die"),
    ]
    clock.shift(timedelta(days=1))
    assert lesson_buttons(client) == fresh


def test_every_form_that_starts_a_run_can_be_used_again_after_going_back(client, ada, clock):
    run = play_daily(ada, solve=1)
    clock.shift(timedelta(days=1))
    paths = ["/", "/how-to-play", "/games/die/lesson", "/archive", "/archive/tower/2026-12-25"]
    for path in paths + [f"/runs/{run.id}/{page}" for page in ("result", "review", "try")]:
        above_footer = client.get(path).text.partition('<footer class="site-')[0]
        forms = re.findall(r'<form [^>]*method="post"[^>]*>', above_footer)
        assert forms, path
        assert [form for form in forms if "data-repeatable" not in form] == []
