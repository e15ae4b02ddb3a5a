import re
from datetime import timedelta

import pytest

from games.accounts.models import Player
from games.dailies.actions.days import today
from games.runs.actions.starting import start_archive, start_practice
from games.runs.models import Run
from tests.support.play import account, play, play_daily

pytestmark = pytest.mark.usefixtures("db", "clock")

A_DAY = timedelta(days=1)


def linked_days(response):
    return re.findall(r'href="/archive/tower/([\d-]+)"', response.text)


def test_a_new_site_says_that_no_day_has_closed(client):
    today("tower")
    assert "No day has closed yet" in client.get("/archive").text


def test_the_calendar_links_closed_days_and_leads_to_other_months(client, clock):
    for days in (6, 1, 1):
        today("tower")
        clock.shift(days * A_DAY)
    today("tower")
    january = client.get("/archive")
    assert linked_days(january) == ["2027-01-01"]
    assert 'href="?month=2026-12"' in january.text
    assert linked_days(client.get("/archive/tower?month=2026-12")) == ["2026-12-25", "2026-12-31"]


def test_the_calendar_shows_the_dailys_result_over_a_better_one_from_the_archive(client, clock):
    ada = account("Ada")
    daily = play_daily(ada, solve=1)
    clock.shift(A_DAY)
    play(start_archive(ada, "tower", daily.day.date), solve=3)
    client.force_login(ada)
    assert "Score </span>2<" in client.get("/archive").text
    assert client.get("/archive/tower/2026-12-25").text.count("/review") == 2


def test_looking_makes_no_player_and_playing_makes_a_guest(client, clock):
    today("tower")
    clock.shift(A_DAY)
    assert client.get("/archive/tower/2026-12-25").status_code == 200
    assert not Player.objects.exists()
    response = client.post("/archive/tower/2026-12-25")
    run = Run.objects.get(mode="archive", player__is_guest=True)
    assert response.url == f"/runs/{run.id}/play"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/archive?month=0001-01", 200),
        ("/archive?month=9999-12", 200),
        ("/archive?month=2026-13", 400),
        ("/archive/chess", 404),
        ("/archive/chess/2026-12-25", 404),
        ("/archive/tower/soon", 400),
        ("/archive/tower/2026-12-24", 404),
        ("/archive/tower/2026-12-26", 409),
        ("/archive/tower/2026-12-27", 404),
    ],
)
def test_odd_dates_get_a_clear_answer(client, clock, path, status):
    today("tower")
    clock.shift(A_DAY)
    assert client.get(path).status_code == status


@pytest.mark.parametrize("what", ["day", "set"])
def test_playing_again_from_another_tab_goes_on_with_the_open_run(client, clock, what):
    ada = account("Ada")
    client.force_login(ada)
    today("tower")
    practice = play(start_practice(account("Bo"), "tower", 9), solve=1)
    clock.shift(A_DAY)
    path = "/archive/tower/2026-12-25" if what == "day" else f"/runs/{practice.id}/try"
    assert f"Play this {what}" in client.get(path).text
    first = client.post(path).url
    assert f"Continue this {what}" in client.get(path).text
    assert client.post(path).url == first

    play(ada.runs.get(), solve=1)
    second = client.post(path).url
    clock.shift(timedelta(hours=25))
    assert len({first, second, client.post(path).url}) == 3


def test_the_api_starts_a_new_archive_run_each_time(api, clock):
    today("tower")
    clock.shift(A_DAY)
    ada = api.sign_up("Ada")
    wanted = {"game": "tower", "mode": "archive", "day": "2026-12-25"}
    assert [ada.post("/runs", wanted).status_code for _ in range(2)] == [201, 201]
    assert Run.objects.count() == 2
