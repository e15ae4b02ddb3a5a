"""Whatever is typed into any page of the admin, the answer is never a server error."""

import re
from itertools import product

import pytest
from django.db import transaction

from games.accounts.models import Player
from games.admin import staff_site
from games.curation.actions.scheduling import schedule
from games.moderation.actions import decisions
from games.moderation.actions.reports import report
from games.moderation.admin.decisions import OPTIONS
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily
from tests.support.staff import TOMORROW, draft_by, titled_keys

JUNK = ["", "a\0b", "-1", "9" * 30, "0001-01-01", "9999-12-31", "9999-12", "[[", "null", "😀" * 99]
FORM = {
    **{"reason": "Because", "game": "tower", "title": "Winter", "start": "empty", "revision": 0},
    **{"edit": "roll", "number": 1, "place": 1, "par": 3, "heights": "3,2,1", "text": "[]"},
    **{"day": TOMORROW, "first": TOMORROW, "last": TOMORROW, "puzzle": "{}", "puzzles": "[]"},
    **{"opens_at": f"{TOMORROW}T09:00", "closes_at": f"{TOMORROW}T10:00"},
    **{"source": "easy", "length": 1},
}


@pytest.fixture
def scene(api):
    """An admin's browser, and each route with parameters that lead to something."""
    admin = Player.objects.create_superuser("Ada", "unused")
    draft = draft_by(admin)
    schedule(draft, TOMORROW)
    run = play_daily(account("Petra"), solve=1)
    filed = report(admin, run.player, run, "Too quick")
    decisions.clear_run(admin, run, "A person")
    keys = {"draft": draft.pk, "run": run.pk, "report": filed.pk, **titled_keys(admin)}
    routes = {}
    for model, section in staff_site._registry.items():
        name = model._meta.model_name
        for route in section.get_urls() if model._meta.app_label == "games" else ():
            pattern = re.sub(r"<\w+:(\w+)>", r"{\1}", f"/admin/games/{name}/{route.pattern}")
            values = {"game": "tower", "on": TOMORROW, "number": 1, "option": "ban"}
            routes[pattern] = {
                **values,
                "pk": keys.get(route.name) or keys.get(name, run.player_id),
            }
    return (
        visiting_as(admin),
        routes,
        {**FORM, "drafts": draft.pk, "groups": [], "events": keys["event"]},
    )


def answer(send, address, data):
    with transaction.atomic():
        response = send(address, data)
        assert response.status_code < 500, (address, data)
        transaction.set_rollback(True)
    return response


def test_junk_in_an_address(scene):
    client, routes, form = scene
    for pattern, values in routes.items():
        for name, junk in product(re.findall(r"{(\w+)}", pattern), JUNK):
            answer(client.post, pattern.format(**{**values, name: junk}), form)
    for option, junk in product(OPTIONS, JUNK):
        answer(client.post, f"/admin/games/decision/{option}/{junk}/", form)


def test_junk_in_a_query(scene):
    client, routes, _ = scene
    lists = [pattern for pattern in routes if "{" not in pattern]
    for address, junk in product(lists, JUNK[1:6]):
        # A list turns away a name that it does not know before it reads the others.
        for names in (["q", "o", "p"], ["game"], ["month", "first"]):
            answer(client.get, address, dict.fromkeys(names, junk))
    for query, junk in product(["run/?verdict", "player/?is_banned__exact"], JUNK):
        answer(client.get, f"/admin/games/{query}={junk}", {})


@pytest.mark.parametrize(
    ("ending", "fields"),
    [
        ("/edit/", ["edit", "revision", "number", "place", "par", "title"]),
        ("/puzzles/{number}/", ["puzzle", "revision"]),
        ("/check/{game}/", ["puzzle"]),
        ("/schedule/", ["day"]),
        ("/fill/", ["first", "last", "drafts"]),
        ("/add/", ["game", "title", "start"]),
        ("/import/", ["game", "text", "heights"]),
        ("/save/", ["game", "puzzles", "title"]),
        ("/event/new/", ["title", "opens_at", "closes_at", "source", "length"]),
        ("/event/{pk}/change/", ["title", "opens_at", "closes_at", "seen"]),
        ("/series/new/", ["title", "events", "counted"]),
        ("/roles/", ["groups"]),
        ("/{option}/{pk}/", ["reason"]),
    ],
)
def test_junk_in_a_form(scene, ending, fields):
    client, routes, form = scene
    [address] = (each.format(**routes[each]) for each in routes if each.endswith(ending))
    for name, junk in product(fields, JUNK):
        answer(client.post, address, {**form, name: junk})
