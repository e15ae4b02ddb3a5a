"""Sending the reminders that are due.

A reminder is moved on to tomorrow before it is posted, in a transaction that only one process can
win. So a crash may lose the few that are under way, and nothing sends one twice.
"""

import time
from collections import defaultdict
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.dailies.actions.days import today
from games.dailies.models import Day
from games.engine.rules import GAMES
from games.infra.jobs import Queue, job
from games.reminders.messages import message_for
from games.reminders.models import Reminder
from games.reminders.pushes import Answer, Outcome, Push, Tally
from games.reminders.queries import (
    any_is_due,
    chosen_languages,
    days_since,
    due_reminders,
    who_played,
)
from games.reminders.services import SERVICES
from games.reminders.times import last_turn, next_turn

STALE_AFTER = timedelta(hours=1)
RETRIED_FOR = timedelta(minutes=15)
SHORTEST_WAIT = timedelta(minutes=1)
GIVE_UP_AFTER = timedelta(days=14)
MOST_REFUSALS = 7
AT_ONCE = 100
"""Messages under way to each service."""
SECONDS_A_JOB = 60
"""With the last answers, that is well within a job's lease."""
_SECONDS_A_ROUND = 0.2


def enqueue_if_due() -> bool:
    wanted = any_is_due() and not send_reminders.is_enqueued()
    if wanted:
        send_reminders.enqueue()
    return wanted


@job(Queue.PUSHES)
def send_reminders() -> None:
    """Keep every service busy with its own reminders, so that a slow one delays no other."""
    # Its libraries take a quarter of a second and 24 MB, which most processes never need.
    from games.reminders.sender import Sender

    until, tally = time.monotonic() + SECONDS_A_JOB, Tally()
    with Sender() as sender:
        while True:
            under_way = sender.under_way()
            for service in SERVICES:
                for push in take_due(service, AT_ONCE - under_way[service]):
                    sender.start(push)
            record(sender.answers(_SECONDS_A_ROUND), tally)
            if time.monotonic() > until or not (sender.under_way() or any_is_due()):
                break
        while sender.under_way():
            record(sender.answers(_SECONDS_A_ROUND), tally)
    tally.log()
    if any_is_due():
        send_reminders.enqueue()


def take_due(service: str, most: int) -> list[Push]:
    """Move some due reminders on to their next turn, and give the messages that they call for."""
    if not (most and due_reminders(service).exists()):
        return []
    days = [today(game) for game in GAMES]
    with transaction.atomic():
        due = list(due_reminders(service).select_for_update(skip_locked=True)[:most])
        now = timezone.now()
        pushes = {push.reminder.pk: push for push in _pushes_for(due, days, now)}
        alike: defaultdict[tuple[datetime, date | None], list[int]] = defaultdict(list)
        for reminder in due:
            if push := pushes.get(reminder.pk):
                alike[push.next_due_at, push.turn.on].append(reminder.pk)
            else:
                turn = next_turn(reminder.hour, reminder.time_zone, now, reminder.reminded_on)
                alike[turn.at, None].append(reminder.pk)
        for (due_at, reminded_on), keys in alike.items():
            rows = Reminder.objects.filter(pk__in=keys)
            rows.update(due_at=due_at, reminded_on=reminded_on or F("reminded_on"))
    return list(pushes.values())


def _pushes_for(due: list[Reminder], days: list[Day], now: datetime) -> list[Push]:
    opened_at, ends_at = max(day.opens_at for day in days), min(day.ends_at for day in days)
    players, long_ago = {reminder.player_id for reminder in due}, now - GIVE_UP_AFTER
    played_today = who_played(players, days)
    played_lately = who_played(players - played_today, days_since(long_ago))
    chosen = chosen_languages(players - played_today)
    pushes = []
    for reminder in due:
        turn = last_turn(reminder.hour, reminder.time_zone, now)
        stale_at = min(turn.at + STALE_AFTER, ends_at)
        # One that was due before the site's midnight was about puzzles that are gone.
        is_timely = opened_at <= turn.at and now < stale_at and turn.on != reminder.reminded_on
        if is_timely and reminder.player_id not in played_today:
            is_last = reminder.changed_at < long_ago and reminder.player_id not in played_lately
            language = chosen.get(reminder.player_id, "")
            message = message_for(reminder, now, ends_at, is_last, language)
            following = next_turn(reminder.hour, reminder.time_zone, now, turn.on)
            pushes.append(Push(reminder, turn, following.at, message, stale_at, is_last))
    return pushes


def record(answers: list[tuple[Push, Answer]], tally: Tally) -> None:
    """Store what the answers call for. The usual answer calls for nothing."""
    tally.count(answers)
    news = [
        (push, answer)
        for push, answer in answers
        if answer.outcome is not Outcome.SENT or push.is_last or push.reminder.refusals
    ]
    if news:
        with transaction.atomic():
            for push, answer in sorted(news, key=lambda each: each[0].reminder.pk):
                _record(push, answer)


def _record(push: Push, answer: Answer) -> None:
    reminder, now = push.reminder, timezone.now()
    # If the player has set it again or signed out meanwhile, that stands.
    row = Reminder.objects.filter(
        pk=reminder.pk, changed_at=reminder.changed_at, due_at=push.next_due_at
    )
    # Waiting as long again as it is late doubles each wait.
    wait = max(SHORTEST_WAIT, now - push.turn.at, answer.retry_after)
    refusals = reminder.refusals + 1 if answer.outcome is Outcome.REFUSED else 0
    if answer.outcome is Outcome.BUSY and wait <= RETRIED_FOR - (now - push.turn.at):
        row.update(due_at=now + wait, reminded_on=reminder.reminded_on)
    elif answer.outcome is Outcome.GONE or push.is_last or refusals >= MOST_REFUSALS:
        row.delete()
    elif answer.outcome in (Outcome.SENT, Outcome.REFUSED):
        row.update(refusals=refusals)
