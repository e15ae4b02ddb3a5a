"""A player's best and streak."""

from datetime import date
from typing import Any

from django.db.models import QuerySet, TextField, Value

from games.accounts.models import Player
from games.dailies.models import Day
from games.engine.rules import rules_for
from games.engine.state import Phase
from games.infra.prepared import Prepared, Slot
from games.runs.models import Attendance, Mode, Run, Verdict
from games.runs.streaks import PLAYED, VOID, PlayedDays


def best_score(player: Player, game: str) -> int | None:
    found = _best.first(player.pk, game, lowest=rules_for(game).lower_is_better)
    return found[0] if found else None


def beat_earlier_best(run: Run) -> bool:
    """Whether the run raised its player's Best when it ended. A first result beats nothing."""
    counts = run.fresh and run.phase == Phase.FINISHED and run.verdict != Verdict.REMOVED
    if not (counts and run.ended_at):
        return False
    rules = run.rules
    earlier = _best_before.first(
        run.player_id, run.game, run.pk, run.ended_at, lowest=rules.lower_is_better
    )
    return earlier is not None and rules.merit(run.score) > rules.merit(*earlier)


def played_days(player: Player, game: str) -> PlayedDays:
    spans = _spans(player.pk, game)
    if not any(is_attendance for *_, is_attendance in spans):
        spans += [(day, PLAYED, False) for _, day in dailies_played([player.pk], game)]
    return PlayedDays((first, marks) for first, marks, _ in spans)


def days_played(player: Player, game: str) -> set[date]:
    return set(played_days(player, game))


def streak(player: Player, today: Day) -> int:
    return played_days(player, today.game).streak(today.date)


def longest_streak(player: Player, game: str) -> int:
    return played_days(player, game).longest_streak()


@Prepared
def dailies_played(player_ids: Slot, game: Slot) -> QuerySet[Run, tuple[int, date]]:
    """This reads their whole history, so it is for players with no attendance yet."""
    return _dailies(game).filter(player__in=player_ids).values_list("player", "day__date")


def _dailies(game: Slot) -> QuerySet[Run]:
    return Run.objects.filter(game=game, mode=Mode.DAILY, played__gt=0)


@Prepared
def _spans(player_id: Slot, game: Slot) -> QuerySet[Attendance, Any]:
    """Each is a first day, its marks, and whether it is the player's attendance."""
    ended = Attendance.objects.filter(player=player_id, game=game)
    under_way = _dailies(game).filter(player=player_id, ended_at=None)
    void = Day.objects.filter(game=game, is_void=True)
    return ended.values_list("first", "marks", Value(True)).union(
        under_way.values_list("day__date", Value(PLAYED, TextField()), Value(False)),
        void.values_list("date", Value(VOID, TextField()), Value(False)),
        all=True,
    )


def _best_first(player_id: Slot, game: Slot, lowest: bool) -> QuerySet[Run, tuple[int]]:
    ended = Run.objects.filter(player=player_id, game=game, fresh=True, ended_at__isnull=False)
    results = ended.filter(phase=Phase.FINISHED).exclude(verdict=Verdict.REMOVED)
    return results.order_by("score" if lowest else "-score").values_list("score")


@Prepared
def _best(player_id: Slot, game: Slot, *, lowest: bool) -> QuerySet[Run, tuple[int]]:
    return _best_first(player_id, game, lowest)[:1]


@Prepared
def _best_before(
    player_id: Slot, game: Slot, run_id: Slot, ended_at: Slot, *, lowest: bool
) -> QuerySet[Run, tuple[int]]:
    earlier = _best_first(player_id, game, lowest).filter(ended_at__lte=ended_at)
    return earlier.exclude(pk=run_id)[:1]
