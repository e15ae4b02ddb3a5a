"""Finding runs, and who may see one."""

import re

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.dailies.models import Day, Event, PuzzleSet
from games.dailies.queries import opened_set
from games.engine.values import Millis
from games.errors import NotFoundError
from games.infra.prepared import Prepared, Slot
from games.runs.models import Mode, Run
from games.staff.rights import FactorNeededError, has_staff_rights

RUN_ID = re.compile("[0-9a-f]{20}")


_UNKNOWN = gettext_lazy("There is no such run, or it is not public yet.")


def find_run(run_id: str) -> Run:
    """The run, whoever is asking. `require_visible` decides who may be shown it."""
    if RUN_ID.fullmatch(run_id) and (run := _with_its_set.first(run_id)):
        return run
    raise NotFoundError(_UNKNOWN)


@Prepared
def _with_its_set(run_id: Slot) -> QuerySet[Run]:
    runs = Run.objects.filter(pk=run_id, player__deleted_at=None)
    return runs.select_related("puzzle_set", "day", "player")


def require_visible(run: Run, viewer: Player | None) -> Run:
    """To anyone but its player, a run does not exist until it has ended and its set is public."""
    if run.mode == Mode.TEST and viewer and is_locked_test(run.pk, viewer):
        raise FactorNeededError
    is_over = run.ended_at and run.puzzle_set.is_public
    if run.player == viewer or (is_over and _is_in_audience(run, viewer)):
        return run
    raise NotFoundError(_UNKNOWN)


def is_locked_test(run_id: str, player: Player) -> bool:
    """A test play of one of the site's sets shows secret puzzles, so it is guarded as they are."""
    if not player.is_staff or has_staff_rights(player):
        return False
    return player.runs.filter(pk=run_id, mode=Mode.TEST, puzzle_set__draft__league=None).exists()


def _is_in_audience(run: Run, viewer: Player | None) -> bool:
    """A league's event stays inside that league, and a private player's run inside theirs."""
    if run.event and not run.event.is_visible_to(viewer):
        return False
    return run.player.is_visible_to(viewer)


def require_listed(run: Run, viewer: Player | None) -> Run:
    """A visible run, or a secret one on a leaderboard, of which only its row may be shown."""
    try:
        return require_visible(run, viewer)
    except NotFoundError:
        if not run.player.is_guest and is_rankable(run) and _is_in_audience(run, viewer):
            return run
        raise


def is_rankable(run: Run) -> bool:
    """Whether it ranks in its daily or event, or would if its player had an account."""
    contest = run.contest
    return contest is not None and not contest.is_void and bool(_if_eligible(run.pk))


@Prepared
def _if_eligible(run_id: Slot) -> QuerySet[Run, tuple[str]]:
    return Run.objects.eligible().filter(pk=run_id).values_list("pk")


def counting_run_of(player: Player, contest: Day | Event) -> Run | None:
    if isinstance(contest, Day):
        return counting_run.first(player.pk, contest.pk)
    return player.runs.filter(event=contest, counting=True).first()


def open_runs(player: Player) -> list[Run]:
    return sorted(_open_runs(player.pk), key=lambda run: run.begins_at)


@Prepared
def _open_runs(player_id: Slot) -> QuerySet[Run]:
    return Run.objects.open().filter(player=player_id).select_related("day", "event").defer("log")


def has_begun(player: Player, game: str) -> bool:
    return bool(_any_run(player.pk, game))


@Prepared
def _any_run(player_id: Slot, game: Slot) -> QuerySet[Run, tuple[str]]:
    return Run.objects.filter(player=player_id, game=game).values_list("pk")[:1]


def overdue_ids(runs: QuerySet[Run], cutoff: Millis, most: int | None = None) -> list[str]:
    """Those of the runs that were due by the cutoff, grouped by set."""
    found = runs.filter(ended_at=None, due_ms__lte=cutoff).values_list("puzzle_set", "pk")
    # Sorted here, or the database might walk the index of sets instead of that of open runs.
    return [run_id for _, run_id in sorted(found[:most])]


@Prepared
def any_overdue_on(day_id: Slot, cutoff: Slot) -> QuerySet[Run, tuple[str]]:
    return Run.objects.open().filter(day=day_id, due_ms__lte=cutoff).values_list("pk")[:1]


@Prepared
def counting_run(player_id: Slot, day_id: Slot) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, day=day_id, counting=True)


@Prepared
def runs_by_id(run_ids: Slot) -> QuerySet[Run]:
    return Run.objects.filter(pk__in=run_ids).select_related("day")


def load_sets(runs: list[Run]) -> None:
    """Give runs that share a set that set and their contest, without parsing a contest's again."""
    day = next((_day_of(run) for run in runs if run.day_id), None)
    event = next((run.event for run in runs if run.event_id), None)
    contest = day or event
    puzzle_set = opened_set(contest) if contest else PuzzleSet.objects.get(pk=runs[0].puzzle_set_id)
    for run in runs:
        run.day, run.event = day if run.day_id else None, event if run.event_id else None
        run.puzzle_set = puzzle_set


def _day_of(run: Run) -> Day | None:
    return run.day if Run.day.is_cached(run) else _day.first(run.day_id)


@Prepared
def _day(day_id: Slot) -> QuerySet[Day]:
    return Day.objects.filter(pk=day_id)
