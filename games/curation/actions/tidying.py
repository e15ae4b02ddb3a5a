"""Removing finished test plays, and the copies of sets that they played."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.dailies.models import Purpose, PuzzleSet
from games.infra.clock import to_ms
from games.infra.deleting import delete_in_batches
from games.runs.models import Run

_TIME_TO_REVIEW = timedelta(days=1)


def remove_test_plays() -> int:
    """Returns how many copies went."""
    cutoff = timezone.now() - _TIME_TO_REVIEW
    copies = PuzzleSet.objects.filter(purpose=Purpose.DRAFT)
    # A run that was left open is ended only when someone reads it, which may be never.
    over = Q(ended_at__lt=cutoff) | Q(ended_at=None, due_ms__lt=to_ms(cutoff))
    delete_in_batches(Run.objects.filter(over, puzzle_set__in=copies))
    return delete_in_batches(copies.filter(~Exists(Run.objects.filter(puzzle_set=OuterRef("pk")))))
