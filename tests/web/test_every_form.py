"""Every form that any page offers is sent twice, and sent after a sign-in in another tab."""

from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from html import unescape
from itertools import count
from urllib.parse import urlsplit

import pytest
import regex
from django.apps import apps
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import connection, transaction
from django.urls import get_resolver, resolve

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.passwords import reset_path
from games.accounts.actions.players import create_guest
from games.curation.actions.previews import record_draft_preview
from games.curation.actions.scheduling import schedule
from games.dailies.actions.days import today
from games.leagues.actions import create_league, join_league, remove_player
from games.models import Event, Player, ShownRecap, Submission
from games.moderation.actions.decisions import rename
from games.moderation.actions.reports import report
from games.races.actions import races, rooms
from games.series.actions import create_series
from games.words.actions import list_words
from tests.curation.leagues import set_by
from tests.devices.support import give_device
from tests.reminders.support import give_reminder
from tests.rosters.support import code_of, give_class_forms
from tests.secrecy.routes import routes
from tests.site.support import picture, upload
from tests.support.api import PASSWORD
from tests.support.events import make_event, play_event
from tests.support.forms import Form, form_on, forms_on, lose_answer, new_browser
from tests.support.leaderboards import result
from tests.support.pages import who
from tests.support.play import account, play_daily
from tests.support.staff import TOWERS, draft_by
from tests.support.trust import PERFECT_DIE, daily_as

# What a person would type, by the field's name. A new form whose answer is no redirect needs more.
TYPED = {
    "name": "Newcomer",
    "password": "another horse battery",
    "current_password": PASSWORD,
    "email": "ada@example.com",
    "label": "bot",
    "reason": "Because",
    "note": "I played it myself",
    "par": "4",
    "day": "2027-01-09",
    "text": "53-14",
    "names": "New Pupil",
    "words": "grue",
}
TOKEN = {"csrfmiddlewaretoken"}
# These only show something, so their answer is a page.
CHANGE_NOTHING = {"admin:import", "league-import", "roster-read"}
# A script adds their buttons, or sends them.
SCRIPTED = {"remove-from-lobby", "admin:check-puzzle", "league-check-puzzle", "unsubscribe"}
# It needs no token, and only sets a cookie. tests/site/test_announcement.py sends it twice.
SCRIPTED |= {"dismiss-announcement"}
# It needs no token either. tests/languages/test_choosing.py sends it twice.
SCRIPTED |= {"choose-language"}
# They need a provider that runs. tests/providers/test_forms.py sends them twice and late.
OF_PROVIDERS = {"provider-sign-in", "link-provider", "unlink-provider", "prove-by-provider"}


def busy_site(clock):
    """An admin with something of everything, and the pages that no link leads to."""
    ada, bob, cy = Player.objects.create_superuser("Ada", PASSWORD), account("Bob"), account("Cy")
    Player.objects.filter(pk=ada.pk).update(email="unverified@example.com")
    Player.objects.create_superuser("Deputy")
    result(ada, 1, on=today("tower").date - timedelta(weeks=1))
    play_daily(bob, solve=1)
    clock.shift(timedelta(days=2))
    played = play_daily(ada, solve=1)
    report(cy, bob, play_daily(bob, solve=1), "Too quick")
    report(ada, rude := account("Rude"), None, "Rude")
    rename(ada, rude, "Rude")
    held = daily_as(PERFECT_DIE, ada, clock, "die")
    issue_token(ada), issue_token(ada)
    give_device(ada), give_device(ada)
    list_words(["zork"], "refused")
    own, others = create_league(ada, "Ours"), create_league(bob, "Theirs")
    for player in (bob, cy):
        join_league(own, player)
    remove_player(own, cy, ada)
    give_class_forms(ada, own, bob)
    homework, _ = make_event(ada, own, pars=(5, 6, 7, 8, 9, 10)), make_event(ada, own)
    too_quick = play_event(bob, homework, solve=6, move_ms=5)
    create_series(ada, own, title="Term", events=[homework], counted=None)
    draft, tomorrow = draft_by(ada), today("tower").date + timedelta(days=1)
    schedule(draft, tomorrow)
    record_draft_preview(ada, draft_by(ada, TOWERS[:2], "Unscheduled"))
    draft_by(bob, TOWERS[2:], "Unseen")
    set_by(ada, own), set_by(bob, own)
    make_event(ada, title="Open"), create_series(ada, None, title="Tour", events=[make_event(ada)])
    codes = [rooms.open_room(ada, "die").code for _ in range(3)]
    for code in codes:
        rooms.join_room(code, bob), rooms.join_room(code, cy)
    rooms.join_room(codes[0], unwanted := create_guest())
    rooms.remove_from_lobby(codes[0], ada, unwanted.seats.get().pk)
    for code in codes[1:]:
        races.start_race(code, ada, play=False)
    races.end_race(codes[2], ada)
    pages = [f"/races/{code}" for code in (*codes, rooms.open_room(bob, "die").code)]
    pages += [f"/invites/{others.invite}", f"/runs/{played.pk}/result", reset_path(cy)]
    pages += [f"/runs/{held.pk}/result", f"/events/{homework.pk}/results/runs/{too_quick.pk}"]
    pages += [f"/admin/games/day/tower/{tomorrow}/", "/admin/games/run/?verdict=any"]
    return ada, ["/", "/admin/", "/sign-in", "/sign-out", "/games/tower/practice/9", *pages]


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def forms_of_the_site(client, pages):
    """One form for each address and button, from a few pages of each kind that links lead to."""
    queue, seen, visits, found = list(pages), set(pages), {}, {}
    for address in queue:
        page = client.get(address, follow=True)
        if page.status_code != 200 or "text/html" not in page["Content-Type"]:
            continue
        forms = forms_on(page)
        for form in [form for form in forms if route_of(form.action) in CHANGE_NOTHING]:
            forms += forms_on(filled(form).send(client))
        for form in forms:
            found.setdefault((route_of(form.action), regex.sub(r"\d", "", form.button)), form)
        links = [unescape(link) for link in regex.findall(r'<a [^>]*href="(/[^"#]*)', page.text)]
        for link in links + [form.fields["page"][0] for form in forms if "page" in form.fields]:
            match = resolve(urlsplit(link).path)
            kind = (match.view_name, match.kwargs.get("option"))
            if link not in seen and next(visits.setdefault(kind, count())) < 4:
                seen.add(link), queue.append(link)
    return list(found.values())


def filled(form):
    typed = {name: text for name, text in TYPED.items() if form.fields.get(name) == [""]}
    if route_of(form.action) == "sign-in":
        typed = {"name": "Bob", "password": PASSWORD}
    if route_of(form.action) == "admin:fill":
        typed = {"first": "2027-01-09", "last": "2027-01-09", "drafts": draft_id()}
    if route_of(form.action) == "card":
        typed = {"card_password": code_of(Player.objects.get(memberships__listed_name="Pupil"))}
    if route_of(form.action) == "event-clock":
        typed = {"player": Player.objects.get(memberships__listed_name="Pupil").pk}
    if route_of(form.action) == "admin:site-logo":
        typed = {"logo": upload(picture())}
    if "opens_at" in form.fields:
        typed = {"title": "Cup", "opens_at": "2027-01-09T09:00", "closes_at": "2027-01-09T17:00"}
    if "counted" in form.fields:
        events = Event.objects.filter(is_site_wide=form.page.startswith("/admin/"))
        typed = {"title": "Cup", "events": events.first().pk}
    return form.filled(**typed)


def draft_id():
    return apps.get_model("games", "Draft").objects.first().pk


def rows():
    models = set(apps.get_app_config("games").get_models()) - {Submission} | {Group}
    return {model.__name__: rows_of(model._meta) for model in models}


def rows_of(table):
    # In SQL, because the ORM would take a third of the test's time to build these statements.
    key = ", ".join(f'"{field.column}"' for field in table.pk_fields)
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table.db_table}" ORDER BY {key}')
        return cursor.fetchall()


@contextmanager
def undone(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies
    cache.clear()


def sign_in_elsewhere(client):
    name, form = who(client) or account("Dee").name, form_on(client.get("/sign-in"), "Sign in")
    assert form.filled(name=name, password=PASSWORD).send(client).status_code == 302


def faults_of(client, form):
    for send_first in (Form.send, lambda form, client: lose_answer(client, form)):
        with undone(client):
            first = send_first(form, client)
            if first.status_code != 302:
                yield f"is answered with {first.status_code} and no redirect"
                return
            once, second = rows(), form.send(client)
            if (second.get("Location"), rows()) != (first.url, once):
                yield "does something else when it is sent again"
    with undone(client):
        sign_in_elsewhere(client)
        before, offer = rows(), form.send(client)
        if rows() != before or "One more tap" not in offer.text:
            yield "is not offered again after a sign-in"
            return
        again = form_on(offer, "Go on")
        sent = {name: values for name, values in form.fields.items() if values}
        # No page can keep a file, so the offer asks for it again.
        for name in regex.findall(r'type="file"[^>]* name="(\w+)"', offer.text):
            again = again.filled(**{name: sent.pop(name)[0]})
        if any(
            again.fields.get(name) != list(map(str, sent[name])) for name in sent.keys() - TOKEN
        ):
            yield "comes back with other fields"
        if route_of(form.action) != "reset-confirm" and again.send(client).status_code != 302:
            yield "does not go on after a sign-in"


@pytest.mark.parametrize(
    "visitor", ["admin", pytest.param("stranger", marks=pytest.mark.any_storage)]
)
def test_every_form_can_be_sent_twice_or_late(db, clock, settings, visitor):
    settings.EMAIL_URL, settings.FEWEST_HOLD_SUSPECT_RUNS = "smtp://localhost", True
    ada, pages = busy_site(clock)
    client = new_browser(ada if visitor == "admin" else None)
    give_reminder(ada, client), give_reminder(ada)
    # Home shows one thing at a time, so last week's recap is closed to see what is behind it.
    forms = [form for form in forms_on(client.get("/")) if route_of(form.action) == "close-recap"]
    ShownRecap.objects.update(is_closed=True)
    forms += forms_of_the_site(client, pages)
    faults = [
        f"{form.button} on {form.page} {fault}"
        for form in forms
        if route_of(form.action) not in CHANGE_NOTHING
        for fault in faults_of(client, filled(form))
    ]
    assert faults == [], "\n".join(faults)
    walked = {route_of(form.action) for form in forms}
    assert walked >= (
        only_for_posts(ada) - SCRIPTED - OF_PROVIDERS
        if visitor == "admin"
        else {"start", "join-room"}
    )


def only_for_posts(player):
    """The names of the pages' routes that refuse a GET, and so must be some form's."""
    client, names = new_browser(player), set()
    for template, parameters, _ in routes(get_resolver().url_patterns):
        address = "/" + template % dict.fromkeys(parameters, 1)
        if not address.startswith("/api/") and client.get(address).status_code == 405:
            names.add(route_of(address))
    return names
