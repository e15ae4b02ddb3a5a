"""A message on its way to a push service, and what became of it."""

import logging
from collections import Counter
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.reminders.models import Reminder
from games.reminders.times import Turn

logger = logging.getLogger(__name__)


class Push(NamedTuple):
    reminder: Reminder
    """As it was before it was taken."""
    turn: Turn
    next_due_at: datetime
    message: bytes
    stale_at: datetime
    is_last: bool


class Outcome(StrEnum):
    SENT = "sent"
    GONE = "gone"
    REFUSED = "refused"
    BUSY = "busy"
    """The service did not take it, and may later."""
    UNANSWERED = "unanswered"
    """The service may have taken it, so a second try could show twice."""


class Answer(NamedTuple):
    outcome: Outcome
    reason: str = ""
    retry_after: timedelta = timedelta()


class Tally:
    """One line of the log for each service and outcome, however many reminders there were."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[str, Outcome]] = Counter()
        self.reasons: dict[tuple[str, Outcome], str] = {}

    def count(self, answers: list[tuple[Push, Answer]]) -> None:
        for push, answer in answers:
            self.counts[push.reminder.service, answer.outcome] += 1
            self.reasons[push.reminder.service, answer.outcome] = answer.reason

    def log(self) -> None:
        for (service, outcome), count in self.counts.items():
            level = logging.INFO if outcome in (Outcome.SENT, Outcome.GONE) else logging.WARNING
            reason = self.reasons[service, outcome]
            logger.log(level, "Reminders by %s: %d %s. %s", service, count, outcome, reason)
