"""The default Privacy page accounts for everything that the site stores about people."""

import re
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from games.accounts.models import Player
from tests.support.pages import words

ROOT = Path(__file__).parents[2]
LIST = ROOT / "frontend/site/templates/site/_stored.html"

# A new table belongs either here or in an entry of that list.
NOT_ABOUT_PEOPLE = {
    *("auth.Group", "auth.Group_permissions", "auth.Permission", "contenttypes.ContentType"),
    *("games.PuzzleSet", "games.Day", "games.StockPuzzle", "games.Series_events"),
    *("games.Division", "games.DivisionWeek", "games.Decision_closed_reports"),
    *("games.ScoreCount", "games.BoardVersion", "games.FormWindow", "games.Census"),
    *("games.Ceremony", "games.LateChange"),
    *("games.SiteSettings", "games.SitePage", "games.Logo", "games.ListedWord"),
    # allauth's, which stay empty.
    *("socialaccount.SocialApp", "socialaccount.SocialToken"),
}
# By the file that sets each.
COOKIES = {
    "frontend/rosters/printing_key.py": "printing_key",
    "frontend/site/views/announcement.py": "dismissed",
    "games/web/browsers.py": "browser",
    "games/web/language.py": "language",
    "games/web/late_forms.py": "kept_form",
}
BROWSER_STORAGE = {
    "frontend/runs/static/runs/feedback.js": "sound",
    "frontend/runs/static/runs/moment.js": "celebrations",
    "frontend/runs/static/runs/outbox.js": "moves that the server has not yet confirmed",
    "frontend/static/js/service-worker.js": "when you are offline",
    "frontend/static/js/ui/install.js": "time zone",
}


def sources_with(pattern, extension):
    return {
        path.relative_to(ROOT).as_posix()
        for folder in ("config", "frontend", "games")
        for path in (ROOT / folder).rglob(f"*.{extension}")
        if re.search(pattern, path.read_text("utf-8"))
    }


def offering(*names):
    return {"openid_connect": {"APPS": [{"provider_id": "a", "name": name} for name in names]}}


def test_every_table_is_accounted_for():
    named = " ".join(re.findall(r"\{# tables: (.*?) #\}", LIST.read_text("utf-8"))).split()
    tables = apps.get_models(include_auto_created=True)
    assert sorted([*named, *NOT_ABOUT_PEOPLE]) == sorted(each._meta.label for each in tables)
    keyed = {key.related_model._meta.label for key in Player._meta.related_objects}
    assert keyed.isdisjoint(NOT_ABOUT_PEOPLE)


def test_every_cookie_and_use_of_the_browsers_storage_is_listed(db, client, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    page = client.get("/privacy")
    assert sources_with(r"\.set_(signed_)?cookie\(", "py") == set(COOKIES)
    stock = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, "messages"]
    stock.append(settings.LANGUAGE_COOKIE_NAME)
    assert set(re.findall("<code>(.*?)</code>", page.text)) == {*stock, *COOKIES.values()}
    stores = r"""remember\("|Storage\.setItem|caches\.open|indexedDB|document\.cookie =[^=]"""
    assert sources_with(stores, "js") == set(BROWSER_STORAGE)
    assert [each for each in BROWSER_STORAGE.values() if each not in words(page)] == []


def test_reading_it_sets_no_cookie(db, client):
    assert list(client.get("/privacy").cookies) == []


@pytest.mark.parametrize(
    ("setting", "without", "with_it", "says"),
    [
        ("EMAIL_URL", "", "smtp://localhost", "Your e-mail address"),
        ("FEWEST_HOLD_SUSPECT_RUNS", False, True, "A program judges"),
        ("FEWEST_RATE_LIMITS", False, True, "Counts of requests"),
        ("FEWEST_PUBLIC_URL", "http://x.example", "https://x.example", "The daily reminder"),
        ("SOCIALACCOUNT_PROVIDERS", offering(), offering("Oak Hill"), "If you use one (Oak Hill)"),
        ("UVICORN", {"access_log": False}, {"access_log": True}, "server logs every request"),
    ],
)
def test_it_follows_the_configuration(db, client, settings, setting, without, with_it, says):
    for value in (without, with_it):
        setattr(settings, setting, value)
        assert (says in words(client.get("/privacy"))) == (value == with_it)


def test_it_names_the_daily_copies_only_where_they_are_made(db, client, settings):
    for is_on in (False, True):
        settings.FEWEST_COPIES = is_on
        says_so = "for each of the last 7 days" in words(client.get("/privacy"))
        assert says_so == (is_on and connection.vendor == "sqlite")


def test_addresses_are_still_listed_once_mail_is_turned_off(db, client):
    Player(name="Ada", email="ada@example.org").save()
    assert "Your e-mail address" in words(client.get("/privacy"))


def test_it_names_what_a_stranger_sees_on_a_profile(db, client):
    page = words(client.get("/privacy"))
    public = re.search(r"Everyone sees ranked (.*?) through the API", page)[1]
    shown = ("scores", "medals", "ratings", "days that you played", "recaps", "commonest mistakes")
    assert [each for each in shown if each not in public] == []
