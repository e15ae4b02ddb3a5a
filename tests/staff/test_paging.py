import pytest

from games.staff import paging
from games.staff.base import Section
from tests.support.leaderboards import crowd

RUNS = "/admin/games/run/?verdict=any"


@pytest.fixture(autouse=True)
def _nine_runs_two_a_page(db, clock, monkeypatch):
    monkeypatch.setattr(Section, "list_per_page", 2)
    monkeypatch.setattr(Section, "list_max_show_all", 3)
    monkeypatch.setattr(paging, "PAGES_AHEAD", 1)
    crowd([(score, 1000) for score in range(9)])


def test_a_long_list_says_that_there_are_more_and_leads_to_its_last_row(moderating):
    pages = [moderating.get(f"{RUNS}&p={number}") for number in range(1, 6)]
    footers = [" ".join(page.text.split()) for page in pages]
    assert "More than 4 runs" in footers[0]
    assert "?p=2&" in footers[0]
    assert "More than" not in footers[3]
    assert "9 runs" in footers[3]
    assert len({run for page in pages for run in page.context["cl"].result_list}) == 9


@pytest.mark.parametrize("page", ["0", "-1", "x", "²", "9" * 30, "999999999"])
def test_a_page_that_is_not_there_leads_to_one_that_is(moderating, page):
    assert moderating.get(f"{RUNS}&p={page}", follow=True).status_code == 200
