"""Playing a public set again from a page, which goes on with a run that is still open.

The API starts a new run each time that it is asked.
"""

from collections.abc import Callable
from datetime import date

from django.db import transaction

from games.accounts.models import Player
from games.dailies.actions.days import closed_day
from games.review.queries.replaying import open_run_on
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import start_archive, start_same_set
from games.runs.models import Run


def settled_open_run_on(player: Player | None, set_id: int, offset: int = 0) -> Run | None:
    if player is None:
        return None
    settle_overdue(player.runs.filter(puzzle_set=set_id))
    return open_run_on(player, set_id, offset)


def play_archive_day(player: Player, game: str, on: date) -> Run:
    day = closed_day(game, on)
    return _resume_or(lambda: start_archive(player, game, on), player, day.puzzle_set_id, 0)


def play_same_set(player: Player, original: Run) -> Run:
    set_id, offset = original.puzzle_set_id, original.offset
    return _resume_or(lambda: start_same_set(player, original), player, set_id, offset)


def _resume_or(start: Callable[[], Run], player: Player, set_id: int, offset: int) -> Run:
    if run := settled_open_run_on(player, set_id, offset):
        return run
    with transaction.atomic():
        # Of two tabs that ask at once, the second waits here and then finds the first one's run.
        Player.objects.lock(player.pk)
        return open_run_on(player, set_id, offset) or start()
