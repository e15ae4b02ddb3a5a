"""Removing the sets that nobody will miss."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.dailies.models import FOR_ONE_RUN, PuzzleSet
from games.infra.deleting import delete_in_batches
from games.runs.models import Run

_TIME_TO_USE_A_SET = timedelta(hours=1)


def remove_unused_sets() -> int:
    """Practice and training sets whose runs went with their player."""
    return delete_in_batches(
        PuzzleSet.objects.filter(
            ~Exists(Run.objects.filter(puzzle_set=OuterRef("pk"))),
            purpose__in=FOR_ONE_RUN,
            created_at__lt=timezone.now() - _TIME_TO_USE_A_SET,
        )
    )
