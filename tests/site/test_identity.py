"""The site's name and contact, and each process's copy of them."""

import re
from pathlib import Path

import orjson
import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from frontend.runs.sharing import share_text
from frontend.site.preview import preview_png
from games.reminders.messages import message_for
from games.reminders.models import Reminder
from games.site import kept
from games.site.actions.settings import set_identity
from games.site.models import SiteSettings
from games.site.queries import site_settings, stored_settings
from tests.site.support import opened, save
from tests.support.forms import form_on, new_browser
from tests.support.pages import words
from tests.support.play import account, play_daily
from tests.support.server import eventually
from tests.support.staff import moderator

NAME = "Tom & Jo’s <Club>"
ROOT = Path(__file__).parents[2]


def test_the_name_shows_wherever_the_default_did(admin, client):
    save(admin, "name", name=f"  {NAME} ")
    run = play_daily(account("Cy"), solve=1)
    pages = ["/", "/about", "/offline", "/nowhere", "/players/Cy", f"/runs/{run.pk}/result"]
    for page in [*map(client.get, pages), admin.get("/admin/"), admin.get("/reminder")]:
        assert escape(NAME) in page.text
        assert not re.search(r"Fewest|<Club>", page.text), page.wsgi_request.path
    assert client.get("/manifest.json").json()["name"] == NAME
    assert f"SUMMARY:Play today’s {NAME} puzzles" in client.get("/reminder.ics?hour=9").text
    assert share_text(run, None, 0, "https://x.example").startswith(f"{NAME} Tower")
    now = timezone.now()
    push = orjson.loads(message_for(Reminder(pk=1, time_zone="UTC"), now, now, False))
    assert NAME in push["title"]


def test_no_template_spells_out_the_default_name():
    templates = [
        *ROOT.glob("frontend/**/templates/**/*.*"),
        *ROOT.glob("games/**/templates/**/*.*"),
    ]
    # "Fewest JSON" is a notation's name.
    named = [each for each in templates if re.search("Fewest(?! JSON)", each.read_text("utf-8"))]
    assert (len(templates) > 100, named) == (True, [])


def test_a_link_to_the_site_shows_its_name_if_the_typeface_can(db, client):
    def name_area(name):
        return opened(preview_png(name, "")).crop((170, 60, 635, 200))

    assert client.get("/").text.count("img/preview.png") == 1
    set_identity("Łódź Café", "")
    address = re.search(r'og:image" content="http://testserver([^"]+)', client.get("/").text)[1]
    assert client.get(address).content == preview_png("Łódź Café", "")
    assert name_area("Łódź Café") != name_area("Lodz Cafe")
    assert len(name_area("パズル部").getcolors()) == 1
    assert len(name_area("W" * 40).crop((445, 0, 465, 140)).getcolors()) == 1


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("Ana <ana@Example.org>", "mailto:ana@example.org"),
        ("mailto:a?b@example.org", "mailto:a%3Fb@example.org"),
        ("www.example.org/help", "https://www.example.org/help"),
        ("HTTPS://example.org", "https://example.org"),
    ],
)
def test_a_contact_is_linked_from_the_footer(admin, client, typed, link):
    save(admin, "name", contact=typed)
    assert f' href="{link}">Contact</a>' in client.get("/terms").text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"name": "Club\u202e"}, "control characters"),
        ({"contact": "javascript://x.example/%0Aalert(1)"}, "A contact is one e-mail address"),
        ({"contact": "ask Ana"}, "A contact is one e-mail address"),
    ],
)
def test_a_bad_value_is_refused_and_kept(admin, typed, reason):
    page = save(admin, "name", **typed)
    assert reason in words(page)
    assert form_on(page, "Save").fields.items() >= {k: [v] for k, v in typed.items()}.items()
    assert not SiteSettings.objects.exists()


@pytest.mark.parametrize(
    ("page", "theirs", "mine", "shown"),
    [
        ("name", {"name": "Theirs"}, {"name": "Mine"}, "NameTheirs"),
        ("announcement", {"text": "Theirs"}, {"text": "Mine"}, "Theirs"),
        ("pages/terms", {"text": "Theirs"}, {"text": "Mine"}, "Theirs"),
        ("sign-up", {"sign_up": "closed"}, {"sign_up": "invitation"}, "Sign-upClosed"),
    ],
)
def test_two_admins_do_not_overwrite_each_other_unseen(
    admin, other_admin, page, theirs, mine, shown
):
    def stored():
        fields = form_on(admin.get(f"/admin/site/{page}/"), "Save").fields
        return {name: fields[name][0] for name in mine}

    form = form_on(admin.get(f"/admin/site/{page}/"), "Save")
    save(other_admin, page, **theirs)
    # A slip in between must not hide the clash.
    form = form_on(form.filled(**dict.fromkeys(mine, "")).send(admin), "Save")
    told = form.filled(**mine).send(admin)
    assert f"What the other admin saved {shown}" in words(told)
    assert stored() == theirs
    assert form_on(told, "Save").send(admin).status_code == 302
    assert stored() == mine


def test_admins_who_change_different_things_both_succeed(admin, other_admin):
    form = form_on(admin.get("/admin/site/name/"), "Save")
    save(other_admin, "sign-up", sign_up="closed")
    form.filled(name="Mine").send(admin)
    assert (stored_settings().name, stored_settings().sign_up) == ("Mine", "closed")


def test_only_admins_reach_these_pages(db):
    staff = new_browser(moderator())
    assert "/admin/site/" not in staff.get("/admin/").text
    for page in ("", "name/", "logo/", "sign-up/", "announcement/", "pages/about/", "invitations/"):
        assert staff.get(f"/admin/site/{page}").status_code == 403


def test_pages_make_no_query_for_the_settings(db, client):
    set_identity("Club", "")
    client.get("/how-to-play")
    with CaptureQueriesContext(connection) as queries:
        assert "Club" in client.get("/how-to-play").text
    assert [each for each in queries if "sitesettings" in each["sql"]] == []


def test_a_process_that_hears_nothing_reads_them_again_after_seconds(db, monkeypatch):
    monkeypatch.setattr(kept, "time", clock := type("Clock", (), {"monotonic": lambda: 100}))
    workers = kept.KeptSettings()
    assert workers.get().name == "Fewest"
    set_identity("Club", "")
    assert workers.get().name == "Fewest"
    clock.monotonic = lambda: 103
    assert workers.get().name == "Club"


def test_a_page_beside_a_processs_first_read_does_not_get_the_default(db):
    set_identity("Club", "")
    new, names = kept.KeptSettings(), []

    def another_request_meanwhile(execute, *query):
        if not names:
            names.append("")
            names[0] = new.get().name
        return execute(*query)

    with connection.execute_wrapper(another_request_meanwhile):
        assert (new.get().name, names) == ("Club", ["Club"])


def test_a_web_process_hears_of_a_change_that_was_made_elsewhere(site, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("games.site.actions.settings.kept_settings", kept.KeptSettings())
        set_identity("Club", "")
    assert eventually(lambda: site_settings().name == "Club", seconds=10)


def test_error_pages_keep_the_name_while_the_database_is_away(db, client):
    def away(*_):
        raise OperationalError("gone")

    set_identity("Club", "")
    site_settings()
    kept.kept_settings.expire()
    with connection.execute_wrapper(away):
        pages = [client.get("/about"), client.get("/nowhere"), client.get("/offline")]
    assert [page.status_code for page in pages] == [503, 404, 200]
    assert all("· Club</title>" in page.text for page in pages)
