"""Removing the events that nobody will miss."""

from django.db.models import Exists, OuterRef

from games.dailies.models import Event, Purpose, PuzzleSet
from games.infra.deleting import delete_in_batches
from games.runs.models import Run


def remove_abandoned_events() -> int:
    """Those whose league is deleted, once no run needs them, and then their sets."""
    unplayed = ~Exists(Run.objects.filter(event=OuterRef("pk")))
    count = delete_in_batches(Event.objects.filter(unplayed, league=None, is_site_wide=False))
    unused = ~Exists(Event.objects.filter(puzzle_set=OuterRef("pk")))
    delete_in_batches(PuzzleSet.objects.filter(unused, purpose=Purpose.EVENT))
    return count
