from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.passwords import change_password
from games.devices.models import Device
from games.devices.user_agents import browser_and_system
from games.infra.signals import ask, tidying
from games.reminders.queries import reminders_of
from games.runs.actions.starting import start_practice
from tests.devices.support import FIREFOX, IPHONE, signed_in
from tests.reminders.support import give_reminder
from tests.support.api import PASSWORD, Api
from tests.support.downloads import download_of
from tests.support.pages import guest_visit, who, words
from tests.support.play import account

PAGE = "/account/devices"
BLINK = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/128.0.0.0"


@pytest.fixture
def alice(db, clock):
    return account("Alice")


def ending(client):
    return f"{PAGE}/{Device.objects.get(session=client.session.session_key).pk}/end"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (IPHONE, ("Safari", "iOS")),
        (IPHONE.replace("Version/17.5", "CriOS/128.0.6613.98"), ("Chrome", "iOS")),
        (f"Mozilla/5.0 (Linux; Android 10; K) {BLINK} Mobile Safari/537.36", ("Chrome", "Android")),
        (f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {BLINK} Edg/128.0", ("Edge", "macOS")),
        (f"Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) {BLINK} Safari/537.36", ("Chrome", "ChromeOS")),
        ("", ("", "")),
        ("\0(" * 9000, ("", "")),
    ],
    ids=range(7),
)
def test_a_browser_is_named_in_plain_words(header, names):
    assert browser_and_system(header) == names


def test_the_page_lists_each_device_with_its_last_day_of_use(alice, clock):
    phone, _, laptop = signed_in(IPHONE), signed_in(""), signed_in(FIREFOX)
    clock.shift(timedelta(days=3))
    phone.get("/")
    clock.shift(timedelta(days=1))
    assert (
        "This device Firefox on Windows In use now Sign out"
        " Other devices Safari on iOS Last used yesterday Sign out"
        " An unknown browser Last used 25 Dec 2026 Sign out"
    ) in words(laptop.get(PAGE))
    [*_, first] = sorted(download_of(alice)["devices"], key=lambda row: row["browser"])
    assert first == {"browser": "Safari", "system": "iOS", "last_day": "2026-12-28"}


def test_ending_one_closes_its_socket_and_stops_its_reminder_alone(site):
    alice = account("Alice")
    phone, laptop = signed_in(IPHONE), signed_in(FIREFOX)

    def playing(client):
        headers = {"Cookie": f"sessionid={client.session.session_key}", "Origin": site.url}
        return site.connect(site.api, {"id": start_practice(alice, "tower").id}, headers=headers)

    lost, kept = playing(phone), playing(laptop)
    _, reminder = give_reminder(alice, phone), give_reminder(alice, laptop)
    address = ending(phone)
    assert "That device is signed out" in laptop.post(address, follow=True).text
    assert lost.close_code() == 4401
    assert kept.command("next")["seq"] == 1
    assert (who(phone), who(laptop), list(reminders_of(alice))) == (None, "Alice", [reminder])
    assert "ended already" in laptop.post(address, follow=True).text


def test_ending_all_others_leaves_this_one_the_tokens_and_other_players(alice):
    account("Bob")
    clients = [signed_in(IPHONE), signed_in(""), signed_in(IPHONE, "Bob"), signed_in(FIREFOX)]
    program = Api(token=issue_token(alice))
    for address in (ending(clients[2]), f"{PAGE}/{10**30}/end", f"{PAGE}/end"):
        page = clients[-1].post(address, follow=True)
    assert "signed in nowhere else" in words(page)
    assert list(map(who, clients)) == [None, None, "Bob", "Alice"]
    assert program.get("/me").status_code == 200


def test_a_device_that_changed_the_password_is_still_listed_and_can_be_ended(alice):
    _, phone = signed_in(""), signed_in(IPHONE)
    give_reminder(alice, phone)
    phone.post("/account/password", {"current_password": PASSWORD, "password": PASSWORD})
    laptop = signed_in(FIREFOX)
    assert [device.browser for device in laptop.get(PAGE).context["others"]] == ["Safari"]
    laptop.post(ending(phone))
    assert (who(phone), list(reminders_of(alice))) == (None, [])


def test_a_device_goes_with_its_session(alice, clock):
    signed_in(IPHONE).post("/sign-out")
    assert not Device.objects.exists()
    signed_in(IPHONE)
    change_password(alice, PASSWORD)
    assert signed_in(FIREFOX).get(PAGE).context["others"] == []
    clock.shift(timedelta(days=366))
    ask(tidying)
    assert not Device.objects.exists()


def test_only_the_first_request_of_a_day_writes_and_only_to_the_session(alice, clock):
    phone = signed_in(IPHONE)
    clock.shift(timedelta(days=1))
    with CaptureQueriesContext(connection) as queries:
        for path in ("/account", PAGE, "/account"):
            phone.get(path)
    writes = [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE"))]
    assert [sql.split()[1] for sql in writes] == ['"django_session"']


def test_nothing_is_noted_of_a_guest(db):
    _, client = guest_visit()
    assert client.get(PAGE, headers={"User-Agent": IPHONE}).url.startswith("/sign-in")
    assert not Device.objects.exists()
