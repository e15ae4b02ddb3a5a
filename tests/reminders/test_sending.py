import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from django.db import connection
from django.utils import timezone, translation

from games.accounts.actions.players import create_guest
from games.dailies.actions.days import today
from games.engine.rules import GAMES
from games.infra.job_runner import run_next_job
from games.infra.jobs import Queue
from games.models import Job, Player, Reminder
from games.reminders import messages, sender, vapid
from games.reminders.actions import devices, sending
from games.reminders.queries import due_reminders
from games.reminders.tasks import find_due_reminders
from games.runs.actions.starting import start_daily, start_practice
from tests.reminders.support import give_reminder, send_due
from tests.support.play import play, play_daily
from tests.support.server import eventually
from tests.toy_game import TOY

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def at(clock):
    """Moves to a time in UTC, some days after the 25th, and sends what is due."""

    def move(time, days=0, send=True):
        moment = datetime.fromisoformat(f"2026-12-25 {time}Z") + timedelta(days)
        clock.move_to(moment, tick=False)
        if send:
            send_due()

    return move


@pytest.fixture
def ada(clock):
    return create_guest()


@pytest.fixture
def phone(service, ada):
    give_reminder(ada, device=(device := service.new_device()))
    return device


def crowd(service, size, **when):
    return [give_reminder(create_guest(), device=service.new_device(), **when) for _ in range(size)]


def test_one_signed_and_encrypted_message_comes_at_the_hour(service, phone, at, settings):
    settings.DEFAULT_FROM_EMAIL = "Fewest <hello@puzzles.example.org>"
    at("17:59:59")
    assert service.posts == []
    at("18:00:10"), at("18:00:20"), sending.send_reminders.function(), at("23:59")
    [post] = service.posts_to(phone)
    message = phone.decrypt(post)
    assert message["title"] == "Today’s puzzles are waiting"
    assert message["body"] == "You can play them until midnight."
    assert post.claims(vapid.public_key()) == {
        "aud": service.origin,
        "sub": "mailto:hello@puzzles.example.org",
        "exp": datetime(2026, 12, 26, 6, 0, 10, tzinfo=UTC).timestamp(),
    }
    assert (post.headers["TTL"], post.headers["Topic"]) == ("3590", "reminder")
    at("18:00", days=1)
    assert len(service.posts) == 2


def test_a_service_that_refuses_topics_gets_none(new_service, at):
    crowd(service := new_service(takes_topic=False), 1)
    at("18:00")
    assert "Topic" not in service.posts[0].headers


@pytest.mark.parametrize("game", ["die", TOY.name])
def test_playing_any_daily_before_it_is_sent_spares_that_day(toy, service, phone, ada, at, game):
    at("18:00", send=False)
    find_due_reminders()
    play_daily(ada, game, solve=1)
    at("18:01")
    assert service.posts == []
    at("18:00", days=1)
    assert len(service.posts) == 1


def test_practice_and_a_daily_with_no_puzzle_seen_are_not_playing(service, phone, ada, at):
    play(start_practice(ada, "tower"), solve=1)
    start_daily(ada, "tower")
    at("18:00")
    assert len(service.posts) == 1


@pytest.mark.parametrize(
    ("zone", "hour", "time", "days", "until", "ttl"),
    [
        ("America/New_York", 20, "01:00", 1, "19:00 tomorrow", "3600"),
        ("Asia/Kolkata", 5, "23:30", 1, "05:30", "1800"),
    ],
)
def test_it_is_about_the_sites_day_that_is_open(
    service, ada, at, zone, hour, time, days, until, ttl
):
    play_daily(ada, solve=1)
    give_reminder(ada, device=(phone := service.new_device()), hour=hour, zone=zone)
    at(time, days)
    [post] = service.posts
    assert phone.decrypt(post)["body"] == f"You can play them until {until}."
    assert post.headers["TTL"] == ttl


def test_after_an_outage_only_timely_ones_are_sent(service, at):
    stale, timely = crowd(service, 1, hour=16)[0], crowd(service, 1, hour=18)[0]
    at("18:40", days=2)
    [post] = service.posts
    assert (timely.endpoint.endswith(post.path), post.headers["TTL"]) == (True, "1200")
    stale.refresh_from_db()
    assert stale.due_at == datetime(2026, 12, 28, 16, tzinfo=UTC)


def test_one_that_was_due_before_the_sites_midnight_is_not_sent_after_it(service, at):
    crowd(service, 1, hour=5, zone="Asia/Kolkata")
    at("00:05", days=1)
    assert service.posts == []


def test_a_later_hour_or_a_clock_that_steps_back_brings_no_second(service, phone, ada, at):
    at("18:00"), at("17:59")
    give_reminder(ada, device=phone, hour=18)
    at("18:00")
    give_reminder(ada, device=phone, hour=20)
    at("20:00")
    assert len(service.posts) == 1
    at("20:00", days=1)
    assert len(service.posts) == 2


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(service, phone, at, status):
    service.status = status
    at("18:00")
    assert (len(service.posts), Reminder.objects.count()) == (1, 0)


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_service_is_tried_again_briefly(service, phone, at, status):
    service.status = status
    tries = []
    for minute in range(30):
        before = len(service.posts)
        at(f"18:{minute:02}")
        tries += [minute] * (len(service.posts) - before)
    assert tries == [0, 1, 2, 4, 8]
    assert Reminder.objects.get().due_at == datetime(2026, 12, 26, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("retry_after", "due"),
    [
        ("300", "25 18:05"),
        ("Fri, 25 Dec 2026 18:03:00 GMT", "25 18:03"),
        ("soon", "25 18:01"),
        ("9" * 13, "26 18:00"),
    ],
)
def test_a_service_may_say_when_to_try_again(service, phone, at, retry_after, due):
    service.status, service.headers = 429, {"Retry-After": retry_after}
    at("18:00")
    assert f"{Reminder.objects.get().due_at:%d %H:%M}" == due


def test_a_second_try_asks_again_whether_they_have_played(service, phone, ada, at):
    service.status = 500
    at("18:00")
    play_daily(ada, solve=1)
    at("18:01")
    assert len(service.posts) == 1


def test_a_service_that_takes_no_connection_is_tried_again(service, phone, at):
    service.__exit__()
    at("18:00")
    assert f"{Reminder.objects.get().due_at:%d %H:%M}" == "25 18:01"


def test_a_message_with_no_answer_may_have_arrived_and_is_not_repeated(
    service, phone, at, monkeypatch, caplog
):
    monkeypatch.setattr(sender, "TIMEOUT", aiohttp.ClientTimeout(total=0.3))
    service.is_frozen = True
    at("18:00")
    assert f"{Reminder.objects.get().due_at:%d %H:%M}" == "26 18:00"
    assert "1 unanswered" in caplog.text
    assert phone.path not in caplog.text


def test_a_redirect_is_not_followed(service, new_service, phone, at):
    other = new_service(listed=False)
    service.status, service.headers = 307, {"Location": f"{other.origin}/a"}
    at("18:00")
    assert (len(service.posts), other.posts) == (1, [])


def test_a_stored_address_is_checked_again(service, new_service, phone, at):
    other = new_service(listed=False)
    Reminder.objects.update(endpoint=other.new_device().endpoint)
    at("18:00")
    assert (other.posts, Reminder.objects.count()) == ([], 0)


def test_a_damaged_row_costs_no_other_its_reminder(service, at, caplog):
    damaged, *_ = crowd(service, 3)
    Reminder.objects.filter(pk=damaged.pk).update(p256dh="AAAA")
    at("18:00")
    assert (len(service.posts), Job.objects.count()) == (2, 0)
    assert "1 refused" in caplog.text


def test_refusals_in_a_row_end_a_reminder(service, phone, at, caplog, monkeypatch):
    monkeypatch.setattr(sending, "MOST_REFUSALS", 2)
    for days, status in enumerate([403, 201, 403, 403]):
        assert Reminder.objects.exists()
        service.status = status
        at("18:00", days)
    assert (len(service.posts), Reminder.objects.count()) == (4, 0)
    assert "1 refused. 403" in caplog.text


def test_someone_who_has_stopped_playing_gets_a_last_one(service, phone, ada, at):
    at("12:00", days=3, send=False)
    play_daily(ada, solve=1)
    for days in (15, 18, 19):
        at("18:00", days)
    assert ["last" in phone.decrypt(post)["body"] for post in service.posts] == [False, True]
    assert not Reminder.objects.exists()


def test_a_retry_does_not_wake_one_that_was_signed_out_meanwhile(service, phone, ada, at):
    at("18:00", send=False)
    [push] = sending.take_due("stand-in 0", 1)
    devices.suspend(ada, None, None)
    sending.record([(push, sending.Answer(sending.Outcome.BUSY))], sending.Tally())
    assert Reminder.objects.get().due_at is None


def test_a_frozen_service_holds_up_no_other(new_service, at, monkeypatch):
    monkeypatch.setattr(sending, "AT_ONCE", 2)
    frozen, healthy = new_service(is_frozen=True), new_service()
    crowd(frozen, 5), crowd(healthy, 5)

    def thaw_when_the_others_are_sent():
        eventually(lambda: len(healthy.posts) == 5 and len(frozen.posts) >= 2)
        stuck, frozen.is_frozen = len(frozen.posts), False
        return stuck

    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(thaw_when_the_others_are_sent)
        at("18:00")
    assert (stuck.result(), len(frozen.posts)) == (2, 5)


def test_a_job_that_runs_out_of_time_leaves_the_rest_to_another(service, at, monkeypatch):
    monkeypatch.setattr(sending, "AT_ONCE", 2)
    monkeypatch.setattr(sending, "SECONDS_A_JOB", -1)
    crowd(service, 3)
    at("18:00", send=False)
    find_due_reminders(), find_due_reminders()
    run_next_job(Queue.PUSHES)
    assert (len(service.posts), Job.objects.count()) == (2, 1)
    run_next_job(Queue.PUSHES)
    assert (len(service.posts), Job.objects.count()) == (3, 0)


def test_jobs_that_run_at_once_send_each_reminder_once(transactional_db, service, at, monkeypatch):
    monkeypatch.setattr(sending, "AT_ONCE", 3)
    crowd(service, 30), [today(game) for game in GAMES]
    at("18:00", send=False)
    together = threading.Barrier(3)

    def run(_):
        together.wait()
        try:
            sending.send_reminders.function()
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, range(3)))
    assert len(service.posts) == len({post.path for post in service.posts}) == 30
    assert not Reminder.objects.filter(due_at__lte=timezone.now()).exists()


def test_the_due_ones_are_found_by_index():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "due_reminders" in due_reminders("google")[:100].explain()


def test_it_is_in_the_players_language_or_else_the_devices_or_else_english(
    service, ada, at, monkeypatch
):
    monkeypatch.setattr(messages, "_title", translation.get_language)
    phones = [service.new_device() for _ in range(3)]
    for phone, chosen, seen in zip(phones, ["ja", "", ""], ["de", "de", ""], strict=True):
        reminder = give_reminder(create_guest(), device=phone)
        Player.objects.filter(pk=reminder.player_id).update(language=chosen)
        Reminder.objects.filter(pk=reminder.pk).update(language=seen)
    with translation.override("fr"):
        at("18:00:10")
    titles = [phone.decrypt(*service.posts_to(phone))["title"] for phone in phones]
    assert titles == ["ja", "de", "en"]
