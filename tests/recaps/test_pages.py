from datetime import timedelta
from xml.etree.ElementTree import fromstring

import pytest

from frontend.recaps.picture import recap_card
from games.accounts.models import Player
from games.dailies.actions.days import ensure_day
from games.leaderboards.periods import week_of
from games.moderation.actions.decisions import ban, remove_all_runs
from games.recaps.queries import recap_of
from games.runs.actions.starting import start_daily, start_practice
from tests.pictures.support import draw_ordered
from tests.support.divisions import CLOSE, MONDAY, SUNDAY
from tests.support.leaderboards import result
from tests.support.pages import figure, visiting_as, words
from tests.support.play import account
from tests.support.staff import moderator

PAGE = "/players/Ada/weeks/2026-W52"


def opens_on_recap(client):
    return "Your week" in words(client.get("/"))


def test_the_first_visit_of_a_week_opens_on_last_weeks(ada):
    home = visiting_as(ada).get("/")
    text = words(home)
    assert "Your week, 21 Dec – 27 Dec Tower: Up to Amber 2nd of 10" in text
    assert "Best day Thursday, Score 60. Rating 1542. To work on: " in text
    assert "Die: Still Stone 1st of 1 Best day Friday, Extra 4." in text
    assert home.context["recaps"][0].mistake.theme.name == "buried"
    assert home.context["moment"] == "promotion"


@pytest.mark.parametrize("ending", ["closing", "playing", "waiting"])
def test_it_lasts_for_that_visit_on_every_device(ada, clock, ending):
    client = visiting_as(ada)
    assert opens_on_recap(client)
    assert opens_on_recap(client)
    if ending == "closing":
        assert client.post("/recaps/2026-W52/close").url == "/"
    elif ending == "playing":
        start_daily(ada, "tower")
    else:
        clock.shift(timedelta(minutes=31))
    assert not opens_on_recap(client)
    assert not opens_on_recap(visiting_as(ada))


def test_a_head_request_is_no_visit(ada, clock):
    visiting_as(ada).head("/")
    clock.shift(timedelta(hours=1))
    assert opens_on_recap(visiting_as(ada))


def test_the_next_week_brings_the_next_and_an_old_page_does_not_close_it(ada, clock):
    client = visiting_as(ada)
    client.get("/")
    result(ada, 1, on=MONDAY)
    clock.shift(timedelta(weeks=1))
    client.get("/")
    client.post("/recaps/2026-W52/close")
    assert "Your week, 28 Dec – 3 Jan Tower: Still Amber" in words(client.get("/"))


def test_there_is_none_until_the_week_is_settled_or_for_those_who_did_not_play(ada, clock, client):
    assert not opens_on_recap(client)
    ensure_day("die", SUNDAY)
    clock.move_to(CLOSE - timedelta(minutes=1))
    assert not opens_on_recap(visiting_as(ada))
    assert client.get(PAGE).status_code == 404
    clock.shift(timedelta(minutes=2))
    assert opens_on_recap(visiting_as(ada))
    assert not opens_on_recap(visiting_as(account("Bo")))


def test_home_has_one_thing_beside_the_games(ada, clock):
    start_practice(ada, "tower")
    client = visiting_as(ada)
    assert "Unfinished runs" not in client.get("/").text
    client.post("/recaps/2026-W52/close")
    assert "Unfinished runs" in client.get("/").text


def test_anyone_can_open_the_shared_link(ada, client):
    own, shared = visiting_as(ada).get(PAGE), client.get(PAGE)
    assert own.context["share_text"].splitlines() == [
        "Fewest, 21 Dec – 27 Dec 2026",
        *("Tower: Up to Amber · 2nd of 10 · 85 points", "⬜⬜⬜🟩🟩⬜⬜"),
        *("Die: Still Stone · 1st of 1 · 96 points", "⬜⬜⬜⬜🟩⬜⬜"),
        f"http://testserver{PAGE}",
    ]
    assert "Ada’s week" in words(shared)
    assert "Rating1542 +42" in words(shared)
    assert "Second of a week" in words(shared)
    assert (figure(shared, "points"), 'id="share"' in shared.text) == ("85", False)


def test_what_has_no_recap_is_not_found(ada, client):
    weeks = ["2026-W51", "2026-W53", "2026-12", "form", "soon"]
    assert {client.get(f"/players/Ada/weeks/{week}").status_code for week in weeks} == {404}
    maud = moderator()
    remove_all_runs(maud, ada, "Cheating")
    ban(maud, Player.objects.get(name="p0"), "Cheating")
    assert client.get(PAGE).status_code == 404
    assert "Latest recap" not in client.get("/players/Ada").text
    assert client.get("/players/p0/weeks/2026-W52").status_code == 404
    assert not opens_on_recap(visiting_as(ada))


def test_the_link_has_a_picture_of_figures_that_goes_when_the_recap_does(ada, client):
    picture = f"{PAGE}/picture.png"
    assert f'property="og:image" content="http://testserver{picture}"' in client.get(PAGE).text
    svg = recap_card(week := week_of(SUNDAY), recap_of(ada, week))
    written = ["".join(text.itertext()) for text in fromstring(svg).findall(".//{*}text")]
    assert written == ["2026-12-21–2026-12-27", "2/10", "1/1"]
    assert client.get(picture, headers={"Prefer": "respond-async"}).status_code == 202
    draw_ordered()
    assert client.get(picture).content.startswith(b"\x89PNG")
    ban(moderator(), ada, "Cheating")
    assert client.get(picture).status_code == 404
