from datetime import datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.passwords import change_password
from games.infra.tasks import tidy_up
from games.models import Player, Reminder
from games.moderation.actions.decisions import ban
from games.reminders.actions.devices import MOST_DEVICES
from games.runs.actions.starting import start_practice
from tests.reminders.support import give_reminder, send_due
from tests.support.api import PASSWORD
from tests.support.downloads import download_of
from tests.support.forms import form_on, new_browser
from tests.support.pages import guest_visit, sign_in, visiting_as, words
from tests.support.play import account, play, play_daily
from tests.support.staff import moderator

pytestmark = pytest.mark.usefixtures("db", "clock")


def turn_on(client, device, **fields):
    given = {"hour": 18, "time_zone": "UTC", "subscription": device.subscription()}
    return client.post("/reminder", given | fields, follow=True)


def is_on(client):
    return "On for this device" in words(client.get("/reminder"))


@pytest.fixture
def sent_this_evening(service, clock):
    def send():
        clock.shift(timedelta(hours=6))
        send_due()
        return [post.path for post in service.posts]

    return send


def test_a_visitor_turns_it_on_changes_it_and_stops_it(service, client):
    phone = service.new_device()
    assert not is_on(client)
    assert not Player.objects.exists()
    page = turn_on(client, phone, hour=7, time_zone="Asia/Kolkata")
    assert "Next due on Saturday at 07:00 (Asia/Kolkata)." in words(page)
    page = turn_on(client, phone, hour=0, time_zone="Pacific/Honolulu")
    assert "Next due on Saturday at 00:00 (Pacific/Honolulu)." in words(page)
    assert "Daily reminder 00:00" in words(client.get("/account"))
    assert Reminder.objects.get().player.is_guest
    form_on(page, "Stop the reminder").send(client)
    assert not Reminder.objects.exists()
    assert "Daily reminder Off" in words(client.get("/account"))


def test_saving_it_and_reporting_in_both_store_the_requests_language(service, client):
    turn_on(client, phone := service.new_device())
    assert Reminder.objects.get().language == "en"
    Reminder.objects.update(language="")
    client.post("/reminder/device", {"time_zone": "UTC", "subscription": phone.subscription()})
    assert Reminder.objects.get().language == "en"


def test_the_page_expects_none_on_a_day_that_is_played(service):
    guest, client = guest_visit()
    assert "Next due on Friday at 18:00" in words(turn_on(client, service.new_device()))
    play_daily(guest, solve=1)
    assert "Next due on Saturday at 18:00" in words(client.get("/reminder"))


def test_saving_again_as_it_falls_due_does_not_skip_it(service, client, clock):
    turn_on(client, phone := service.new_device())
    clock.shift(timedelta(hours=6))
    turn_on(client, phone)
    send_due()
    assert len(service.posts) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hour": 24}, "Pick an hour from 0 to 23."),
        ({"time_zone": "../<b>"}, "does not know this device’s time zone, ../&lt;b&gt;."),
        ({"time_zone": ""}, "named no time zone"),
        ({"subscription": ""}, "sent no subscription"),
        ({"subscription": "null"}, "cannot be read"),
    ],
)
def test_bad_input_is_refused_with_its_cause(service, client, fields, cause):
    assert cause in turn_on(client, service.new_device(), **fields).text
    assert not Player.objects.exists()


def test_an_unknown_service_is_refused_and_the_calendar_offered(service, new_service, client):
    page = words(turn_on(client, new_service(listed=False).new_device()))
    assert "a push service that the site does not send to" in page
    assert "Add to my calendar" in page
    assert not Reminder.objects.exists()


def test_the_offer_follows_only_a_daily_of_someone_with_no_reminder():
    guest, client = guest_visit()
    daily, practice = play_daily(guest, solve=1), play(start_practice(guest, "tower"), solve=1)

    def offered(run):
        return "Remind me tomorrow" in client.get(f"/runs/{run.pk}/result").text

    assert (offered(daily), offered(practice)) == (True, False)
    give_reminder(guest)
    assert not offered(daily)
    assert "On another device" in words(client.get("/account"))


def test_the_notifications_token_stops_its_reminder_with_no_cookie(service, sent_this_evening):
    ada, phone, stranger = account("Ada"), service.new_device(), Client(enforce_csrf_checks=True)
    give_reminder(ada, device=phone)
    other = give_reminder(ada)
    sent_this_evening()
    token = phone.decrypt(service.posts[0])["stop_token"]
    for wrong in ("", f"{other.pk}:{token.partition(':')[2]}"):
        refusal = stranger.post("/reminder/unsubscribe", {"token": wrong})
        assert (refusal.status_code, "not from a reminder" in refusal.text) == (400, True)
    for _ in range(2):
        assert stranger.post("/reminder/unsubscribe", {"token": token}).status_code == 204
    assert Reminder.objects.get() == other


def test_other_devices_can_be_stopped_and_the_oldest_gives_way_to_a_new_one():
    client, bob = visiting_as(ada := account("Ada")), give_reminder(account("Bob"))
    older = [give_reminder(ada) for _ in range(MOST_DEVICES)]
    here = give_reminder(ada, client)
    assert set(ada.reminders.all()) == {*older[1:], here}
    page = client.get("/reminder")
    assert "On for 9 other devices." in words(page)
    form_on(page, "Stop there").send(client)
    assert set(Reminder.objects.all()) == {here, bob}


def test_a_worker_reports_a_new_subscription_but_cannot_turn_one_on(service):
    client, renewed = new_browser(ada := account("Ada")), service.new_device()
    report = {"subscription": renewed.subscription(), "time_zone": "Asia/Tokyo"}
    assert client.get("/reminder/device").status_code == 404
    give_reminder(ada, client, service.new_device(), hour=9)
    token = {"X-CSRFToken": client.get("/reminder/device").json()["csrf_token"]}
    assert client.post("/reminder/device", report).status_code == 403
    assert client.post("/reminder/device", {}, headers=token).status_code == 400
    assert client.post("/reminder/device", report, headers=token).status_code == 204
    stored = Reminder.objects.get()
    assert (stored.endpoint, f"{stored.due_at:%d %H:%M}") == (renewed.endpoint, "26 00:00")
    stored.delete()
    assert client.post("/reminder/device", report, headers=token).status_code == 404
    assert not Reminder.objects.exists()


@pytest.mark.parametrize("page", ["/sign-up", "/sign-in"])
def test_a_guests_reminder_follows_them_into_an_account(service, client, sent_this_evening, page):
    if page == "/sign-in":
        account("Ada")
    turn_on(client, phone := service.new_device())
    client.post(page, {"name": "Ada", "password": PASSWORD})
    assert (is_on(client), Reminder.objects.get().player.name) == (True, "Ada")
    assert sent_this_evening() == [phone.path]


@pytest.mark.parametrize("how", ["sign out", "someone else", "someone else's runs"])
def test_leaving_a_shared_device_silences_only_that_device(service, sent_this_evening, how):
    account("Bob")
    if how == "someone else's runs":
        player, shared = guest_visit()
        play_daily(player)
    else:
        shared = visiting_as(player := account("Ada"))
    turn_on(shared, service.new_device())
    turn_on(visiting_as(player), own := service.new_device())
    if how == "sign out":
        shared.post("/sign-out")
    else:
        sign_in(shared, "Bob", leave_runs="on")
    assert not is_on(shared)
    assert sent_this_evening() == [own.path]
    tidy_up()
    assert Reminder.objects.get().endpoint == own.endpoint


def test_a_browser_has_one_reminder_whoever_asked_last(service):
    phone = service.new_device()
    for name in ("Ada", "Bob"):
        turn_on(visiting_as(account(name)), phone)
    assert Reminder.objects.get().player.name == "Bob"


def test_a_new_password_silences_every_other_device(service, sent_this_evening):
    client = visiting_as(ada := account("Ada"))
    turn_on(client, here := service.new_device())
    turn_on(visiting_as(ada), service.new_device())
    client.post("/account/password", {"current_password": PASSWORD, "password": "another horse"})
    assert is_on(client)
    assert sent_this_evening() == [here.path]


@pytest.mark.parametrize(
    "end",
    [
        delete_player,
        lambda player: ban(moderator(), player, "Rude"),
        lambda player: change_password(player, "another horse"),
    ],
    ids=["deletion", "ban", "reset"],
)
def test_what_ends_every_session_ends_every_reminder(service, sent_this_evening, end):
    turn_on(visiting_as(ada := account("Ada")), service.new_device())
    end(ada)
    assert sent_this_evening() == []


def test_the_download_has_the_reminder_without_its_secrets():
    stored = give_reminder(ada := account("Ada"), hour=7, zone="Europe/Paris")
    [row] = download_of(ada)["reminders"]
    assert (row["hour"], row["time_zone"]) == (7, "Europe/Paris")
    assert not {stored.endpoint, stored.auth, stored.p256dh} & set(row.values())


def test_the_calendar_file_is_one_daily_event_that_a_later_file_replaces(client, clock):
    def event(hour):
        answer = client.get("/reminder.ics", {"hour": hour})
        assert answer["Content-Type"] == "text/calendar; charset=utf-8"
        [only] = Calendar.from_ical(answer.content).walk("VEVENT")
        return only

    first = event(7)
    clock.shift(timedelta(minutes=1))
    second, [alarm] = event(21), first.walk("VALARM")
    assert first.start == datetime.fromisoformat("2026-12-25 07:00")
    assert (first["RRULE"]["FREQ"], first["URL"]) == (["DAILY"], "http://testserver/")
    assert (alarm["ACTION"], alarm["TRIGGER"].dt) == ("DISPLAY", timedelta())
    assert (second.start.hour, second["UID"]) == (21, first["UID"])
    assert second["SEQUENCE"] > first["SEQUENCE"]
    refusal = client.get("/reminder.ics?hour=noon")
    assert (refusal.status_code, "Pick an hour" in refusal.text) == (400, True)
