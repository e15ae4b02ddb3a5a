import re

import pytest

from tests.support.pages import visiting_as, words
from tests.support.play import account, play_daily

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.parametrize(
    ("path", "section"),
    [("/", "Today"), ("/leaderboards/die/best", "Leaderboards"), ("/archive/die", "Archive")],
)
def test_the_menu_marks_the_section_that_a_page_is_in(client, path, section):
    menu = re.search(r'<nav id="site-menu".*?</nav>', client.get(path).text, re.DOTALL)[0]
    assert re.findall(r'aria-current="page">([^<]+)', menu) == [section]


def test_a_result_offers_the_lesson_of_each_game_that_its_reader_has_never_played(client):
    ada = account("Ada")
    result = f"/runs/{play_daily(ada, 'tower', solve=1).id}/result"
    assert re.findall(r"New to (\w+)", words(client.get(result))) == ["Tower"]
    assert re.findall(r"New to (\w+)", words(visiting_as(ada).get(result))) == ["Die"]


@pytest.mark.parametrize("back", ["https://elsewhere.example/", "//elsewhere.example", "data:,x"])
def test_a_lesson_never_leads_off_the_site(client, back):
    page = client.get("/games/die/lesson", {"next": back})
    assert back not in page.text
    assert "Skip to daily" in words(page)
