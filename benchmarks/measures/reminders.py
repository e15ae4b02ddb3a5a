"""10,000 reminders fall due at one moment, for a stand-in on loopback that answers in 100 ms.

Then they fall due again beside 10,000 for a second stand-in, which never answers.
"""

import time
from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from benchmarks.bots import new_accounts
from benchmarks.rig import Figure, Rig
from games.accounts.models import Player
from games.dailies.tasks import build_days
from games.infra.job_runner import running_jobs
from games.infra.models import Job
from games.management.migrating import migrate
from games.reminders.actions.sending import enqueue_if_due
from games.reminders.models import Reminder
from games.reminders.services import SERVICES, Service
from stack.push_service import PushService

_LONGEST_SECONDS = 300


def make_due(name: str, service: PushService) -> None:
    SERVICES[name] = Service(("127.0.0.1",), "http", service.port)
    now = timezone.now()
    # In one of these two zones the hour began less than half an hour ago.
    zone, ahead = ("UTC", 0) if now.minute < 30 else ("Asia/Kolkata", 330)
    when = {"hour": (now + timedelta(minutes=ahead)).hour, "time_zone": zone, "due_at": now}
    devices = ((player, service.new_device()) for player in Player.objects.all())
    Reminder.objects.bulk_create(
        Reminder(
            player=player,
            credential=name,
            service=name,
            endpoint=each.endpoint,
            **each.keys,
            **when,
        )
        for player, each in devices
    )


def seconds_to_send(service: PushService, count: int) -> float:
    began = time.monotonic()
    enqueue_if_due()
    while len(service.posts) < count:
        assert time.monotonic() - began < _LONGEST_SECONDS
        time.sleep(0.05)
    assert len({post.path for post in service.posts}) == len(service.posts) == count
    return time.monotonic() - began


def measure(rig: Rig) -> Iterator[Figure]:
    SERVICES.clear()
    migrate()
    build_days()
    new_accounts(count := rig.scaled(10_000))
    with running_jobs(), PushService(seconds_to_answer=0.1) as healthy:
        make_due("healthy", healthy)
        yield Figure(f"{count:,} reminders", seconds_to_send(healthy, count), "s", at_most=60)
        while Job.objects.exists():
            time.sleep(0.05)
        Reminder.objects.all().delete()
        healthy.posts.clear()
        with PushService(is_frozen=True) as frozen:
            make_due("frozen", frozen)
            make_due("healthy", healthy)
            seconds = seconds_to_send(healthy, count)
            Reminder.objects.all().delete()
        yield Figure("  beside as many for a service that never answers", seconds, "s", at_most=60)
