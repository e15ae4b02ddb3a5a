import threading
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.dailies.actions.sets import generate_set
from games.dailies.models import TIME_TO_FINISH, Contest, Day, Purpose, PuzzleSet
from games.dailies.queries import latest_opened_day
from games.engine.rules import rules_for
from games.errors import ConflictError, NotFoundError
from games.infra.language import isolate
from solvers.commitment import commitment

_ONE_DAY = timedelta(days=1)

# Each process builds a missing day only once. If several do, the unique constraint keeps one.
_building: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def today(game: str) -> Day:
    """The day that takes new runs now, built if nobody has built it yet."""
    now = timezone.now()
    latest = latest_opened_day.first(rules_for(game).name, now)
    if latest and now < latest.ends_at:
        return latest
    retime_coming_days(game)
    local_date = timezone.localdate(now)
    return ensure_day(game, max(local_date, latest.date + _ONE_DAY) if latest else local_date)


def opened_day(game: str, on: date | None = None) -> Day:
    """That date's day, or today's. Raises NotFoundError for one that players cannot know of."""
    current = today(game)
    if on is None or on == current.date:
        return current
    if on > current.date:
        raise NotFoundError(_("%(date)s has not opened yet.") % {"date": isolate(on)})
    day = Day.objects.filter(game=game, date=on).first()
    if day is None:
        message = _("There was no %(game)s daily on %(date)s.")
        raise NotFoundError(message % {"game": rules_for(game).label, "date": isolate(on)})
    return day


def ensure_day(game: str, on: date) -> Day:
    """That date's day, with a generated set if it has none."""
    stored = Day.objects.filter(game=game, date=on)
    with _building[game]:
        if day := stored.first():
            return day
        day = Day(game=game, date=on)
        puzzle_set = generate_set(game, Purpose.DAILY)
        try:
            with transaction.atomic():
                set_times(day)
                give_set(day, puzzle_set)
        except IntegrityError:
            return stored.get()
        return day


def give_set(day: Contest, puzzle_set: PuzzleSet) -> None:
    """Commit a day or an event to a set, and save both. Call it inside a transaction."""
    puzzle_set.purpose = Purpose.DAILY if isinstance(day, Day) else Purpose.EVENT
    puzzle_set.public_at = day.closes_at
    puzzle_set.save()
    day.puzzle_set = puzzle_set
    day.commitment = commitment(puzzle_set.seed, puzzle_set.puzzles)
    day.save()


@transaction.atomic
def retime_coming_days(game: str) -> None:
    """Bring the days that have not opened into the site's present time zone."""
    coming = Day.objects.filter(game=game, opens_at__gt=timezone.now())
    for day in coming.select_for_update(no_key=True).order_by("date"):
        stored_times = (day.opens_at, day.ends_at)
        set_times(day)
        if (day.opens_at, day.ends_at) != stored_times:
            day.save(update_fields=["opens_at", "ends_at", "closes_at"])
            PuzzleSet.objects.filter(day=day).update(public_at=day.closes_at)


def set_times(day: Day) -> None:
    # Opening where the day before ends leaves no gap and no overlap when the zone has changed.
    before = Day.objects.filter(game=day.game, date=day.date - _ONE_DAY).first()
    day.opens_at = before.ends_at if before else _midnight(day.date)
    day.ends_at = max(_midnight(day.date + _ONE_DAY), day.opens_at)
    day.closes_at = day.ends_at + TIME_TO_FINISH


def _midnight(on: date) -> datetime:
    # In UTC, because arithmetic on a local time would skip or repeat a clock change.
    return datetime.combine(on, time.min, timezone.get_default_timezone()).astimezone(UTC)


def closed_day(game: str, on: date) -> Day:
    day = opened_day(game, on)
    if not day.closed:
        message = _("%(date)s joins the archive when it closes.") % {"date": isolate(on)}
        raise ConflictError(message, "day_not_closed")
    return day
