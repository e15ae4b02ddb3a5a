"""Pages that are kept whole for visitors who have no session."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from games.moderation.actions.decisions import ban, rename
from games.site.actions.settings import announce, set_identity
from tests.support.forms import form_on, new_browser
from tests.support.leaderboards import result
from tests.support.pages import figure, visiting_as, words
from tests.support.staff import moderator

BOARD = "/leaderboards/tower/today"

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_second_visitor_gets_the_board_with_no_template_rendered():
    result("Ada", 5)
    first, second = Client().get(BOARD), Client().get(BOARD)
    assert first.templates
    assert not second.templates
    assert words(second) == words(first)


def test_a_kept_board_follows_every_change_at_once(client):
    ada, maud = result("Ada", 5), moderator()
    assert "Ada" in words(client.get(BOARD))
    bo = result("Bo", 9)
    page = client.get(BOARD)
    assert words(page).index("Bo") < words(page).index("Ada")
    assert figure(page, "count") == "2 players"
    ban(maud, bo, "Cheating")
    rename(maud, ada, "Rude")
    assert not {"Ada", "Bo"} & set(words(client.get(BOARD)).split())


@pytest.mark.parametrize("path", ["/", BOARD])
def test_a_kept_page_follows_the_sites_settings(client, path, django_capture_on_commit_callbacks):
    client.get(path)
    with django_capture_on_commit_callbacks(execute=True):
        set_identity("Elm School", "")
        announce("Closed on Friday")
    assert "Elm School" in client.get(path).text
    assert "Closed on Friday" in client.get(path).text


@pytest.mark.parametrize("path", ["/", BOARD])
def test_a_kept_page_reaches_no_player_and_no_other_language(client, path):
    ada = result("Ada", 5)
    english = client.get(path).text
    assert "Ada" in visiting_as(ada).get(path).text.partition("<main")[0]
    assert '<html lang="de"' in Client(headers={"Accept-Language": "de"}).get(path).text
    assert '<html lang="en"' in english
    assert "Ada" not in Client().get(path).text.partition("<main")[0]


def test_each_visitor_can_start_a_run_from_the_kept_home_page():
    browsers = [new_browser(), new_browser()]
    forms = [form_on(browser.get("/"), "Play Tower") for browser in browsers]
    for browser, form in zip(browsers, forms, strict=True):
        assert form.send(browser).url.startswith("/runs/")


@pytest.mark.parametrize("path", ["/", BOARD])
def test_a_kept_page_turns_at_midnight(client, clock, path):
    clock.move_to(datetime(2026, 12, 25, 23, 59, 55, tzinfo=UTC))
    assert "25 December" in words(client.get(path))
    clock.move_to(datetime(2026, 12, 26, tzinfo=UTC))
    assert "26 December" in words(client.get(path))
