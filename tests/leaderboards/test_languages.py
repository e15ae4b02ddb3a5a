"""Boards that many read at once, and pages whose language comes from their address."""

import re
from datetime import date

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from frontend.leaderboards.views.embeds import embed
from frontend.leaderboards.views.winners import winners
from frontend.web import charts
from games.leaderboards.feeds import _read_top
from tests.support.leaderboards import result

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_an_embed_runs_in_its_languages_direction_and_links_to_the_usual_addresses(rf):
    result("Ada", 5)
    with translation.override("ar"):
        page = embed(rf.get("/?lang=ar"), game="tower", board="today").text
        refusal = embed(rf.get("/?lang=ar"), game="tower", board="never").text
    for text, links in ((page, 3), (refusal, 1)):
        assert '<html lang="ar" dir="rtl"' in text
        assert len(re.findall(r'<a [^>]*href="[^"]*"', text)) == links
        assert "lang=ar" not in text  # Only an embed reads it.


@pytest.mark.parametrize("code", ["", "xx", '"><b>', "\0"])
def test_an_embeds_links_drop_a_language_that_the_site_lacks(client, code):
    page = client.get("/embed/tower/today", {"lang": code})
    assert page.status_code == 200
    assert not re.search('href="[^"]*lang=', page.text)


def test_the_winners_feed_names_its_language_and_keeps_it_in_its_own_address(rf):
    with translation.override("pt-br"):
        feed = winners(rf.get("/feeds/winners.atom?lang=pt-BR")).text
    assert 'xml:lang="pt-br"' in feed
    assert '/feeds/winners.atom?lang=pt-br" rel="self"' in feed
    assert "<id>http://testserver/feeds/winners.atom</id>" in feed


def test_the_frame_that_all_sockets_share_is_the_same_in_every_language():
    result("Ada", 5)
    with translation.override("de"):
        german = _read_top("tower", "today")
    assert german == _read_top("tower", "today")


def test_a_trend_is_drawn_with_decimal_points_where_people_write_commas():
    trend = charts.trend({date(2026, 12, 1): 1, date(2026, 12, 2): 2, date(2026, 12, 4): 4}, 4, 1)
    with translation.override("de"):
        chart = render_to_string("leaderboards/profiles/_trend.html", {"trend": trend})
    assert 'cx="33.33%" cy="66.67%"' in chart
    assert 'x2="33.33%" y2="66.67%"' in chart
