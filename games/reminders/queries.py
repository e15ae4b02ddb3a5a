from collections.abc import Collection
from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.queries.callers import credential_of, visitor
from games.dailies.models import Day
from games.infra.prepared import Prepared, Slot
from games.reminders.models import Reminder
from games.reminders.services import SERVICES
from games.reminders.times import next_turn
from games.runs.models import Run


def reminders_of(player: Player | None) -> QuerySet[Reminder]:
    return player.reminders.exclude(due_at=None) if player else Reminder.objects.none()


def any_reminder_of(player: Player) -> bool:
    return bool(_one_of(player.pk))


@Prepared
def _one_of(player_id: Slot) -> QuerySet[Reminder, tuple[int]]:
    return Reminder.objects.filter(player=player_id, due_at__isnull=False).values_list("pk")[:1]


def reminder_here(request: HttpRequest) -> Reminder | None:
    """The reminder of the browser that is asking."""
    return reminders_of(visitor(request)).filter(credential=credential_of(request.session)).first()


def due_reminders(service: str) -> QuerySet[Reminder]:
    return Reminder.objects.filter(service=service, due_at__lte=timezone.now()).order_by("due_at")


def any_is_due() -> bool:
    return Reminder.objects.filter(service__in=list(SERVICES), due_at__lte=timezone.now()).exists()


def who_played(player_ids: Collection[int], days: Collection[Day]) -> set[int]:
    """Those of the players who have seen a puzzle of any of these dailies."""
    runs = Run.objects.filter(player__in=player_ids, counting=True, day__in=days, number__gt=0)
    return set(runs.values_list("player", flat=True))


def chosen_languages(player_ids: Collection[int]) -> dict[int, str]:
    """By player id. It is blank for a player who has chosen none."""
    return dict(Player.objects.filter(pk__in=player_ids).values_list("pk", "language"))


def next_expected(reminder: Reminder, days: Collection[Day]) -> datetime | None:
    """When it can next be sent, which is after today's dailies if its player has played one."""
    ends_at = min(day.ends_at for day in days)
    if reminder.due_at and reminder.due_at < ends_at and who_played([reminder.player_id], days):
        return next_turn(reminder.hour, reminder.time_zone, reminder.due_at, None).at
    return reminder.due_at


def days_since(since: datetime) -> list[Day]:
    return list(Day.objects.filter(ends_at__gt=since, opens_at__lte=timezone.now()))
