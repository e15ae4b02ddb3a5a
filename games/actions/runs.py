"""Starting runs."""

from datetime import date
from typing import Any

from django.db import IntegrityError, transaction

from games.actions.days import opened_day, today
from games.actions.sets import take_fresh_set
from games.actions.settling import settle
from games.errors import ConflictError
from games.models import Mode, Player, Purpose, PuzzleSet, Run


def create_run(player: Player, puzzle_set: PuzzleSet, mode: Mode, **fields: Any) -> Run:
    run = Run(player=player, game=puzzle_set.game, puzzle_set=puzzle_set, mode=mode, **fields)
    live = run.live()
    run.lives, run.due_ms = live.state.lives, live.due_ms
    run.save(force_insert=True)
    return run


def start_daily(player: Player, game: str) -> tuple[Run, bool]:
    """The player's run of today's daily, and whether it is new."""
    day = today(game)
    begun = Run.objects.filter(player=player, day=day, counting=True)
    if run := begun.first():
        return settle(run), False
    puzzle_set = day.puzzle_set
    try:
        with transaction.atomic():
            return create_run(
                player,
                puzzle_set,
                Mode.DAILY,
                day=day,
                closes_at=day.closes_at,
                counting=True,
                fresh=not puzzle_set.curated,
            ), True
    except IntegrityError:
        # Another tab was quicker, or the player has just been merged away or deleted.
        if run := begun.first():
            return run, False
        raise


def start_practice(player: Player, game: str, offset: int = 0) -> Run:
    puzzle_set = take_fresh_set(game, Purpose.PRACTICE)
    return create_run(player, puzzle_set, Mode.PRACTICE, offset=offset, fresh=offset == 0)


def start_archive(player: Player, game: str, on: date) -> Run:
    day = opened_day(game, on)
    if not day.closed:
        raise ConflictError(f"{on} joins the archive when it closes.", "day_not_closed")
    return create_run(player, day.puzzle_set, Mode.ARCHIVE, day=day)
