"""A race's set becomes public when its time is up, or sooner if every run has ended."""

from django.db import transaction
from django.utils import timezone

from games.models import Mode, PuzzleSet, Run


def hold_unfinished_race(puzzle_set_id: int) -> bool:
    """Whether a race on the set goes on. If so, it cannot end before this transaction does."""
    locked = PuzzleSet.objects.select_for_update(no_key=True).only("public_at")
    return not locked.get(pk=puzzle_set_id).is_public


@transaction.atomic
def end_race_if_all_done(puzzle_set_id: int) -> None:
    # Without the lock, the last two runs could end together and each see the other as open.
    runs = Run.objects.filter(puzzle_set=puzzle_set_id, mode=Mode.RACE)
    if hold_unfinished_race(puzzle_set_id) and not runs.open().exists():
        PuzzleSet.objects.filter(pk=puzzle_set_id).update(public_at=timezone.now())
