"""Starting runs."""

from contextlib import nullcontext
from datetime import date
from typing import Any
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.accounts.models import Player
from games.dailies.actions.days import closed_day, today
from games.dailies.actions.sets import take_fresh_set
from games.dailies.models import Day, Event, Purpose, PuzzleSet
from games.dailies.queries import opened_set
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError
from games.runs.actions.settling import settle
from games.runs.models import Mode, Run
from games.runs.queries.runs import counting_run_of
from games.runs.timing import RunClock


def create_run(player: Player, puzzle_set: PuzzleSet, mode: Mode, **fields: Any) -> Run:
    run = Run(player=player, game=puzzle_set.game, puzzle_set=puzzle_set, mode=mode, **fields)
    live = run.live()
    run.lives, run.due_ms = live.state.lives, live.due_ms
    run.anchor = RunClock(run, live).anchor()
    run.save(force_insert=True)
    return run


def start_daily(player: Player, game: str, browser: UUID | None = None) -> tuple[Run, bool]:
    """The player's run of today's daily, and whether it is new."""
    day = today(game)
    fresh = not opened_set(day).curated
    return start_counting_run(player, day, Mode.DAILY, day=day, fresh=fresh, browser=browser)


def start_counting_run(
    player: Player, contest: Day | Event, mode: Mode, **fields: Any
) -> tuple[Run, bool]:
    """The player's one run of an open daily or event, and whether it is new."""
    if run := counting_run_of(player, contest):
        return settle(run), False
    puzzle_set = opened_set(contest)
    fields |= {"counting": True, "closes_at": contest.closes_at}
    try:
        # A savepoint keeps a caller's transaction usable. Without one, it would only cost time.
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            return create_run(player, puzzle_set, mode, **fields), True
    except IntegrityError:
        if run := counting_run_of(player, contest):  # Another tab was quicker.
            return run, False
        raise


def start_practice(player: Player, game: str, start_at: int = 1) -> Run:
    """Practice on a fresh set, from its first puzzle or from a later one that the game names."""
    starts = [1, *rules_for(game).practice_starts]
    if start_at not in starts:
        choices = pgettext("between numbers to choose from", " or ").join(map(str, starts))
        message = _("Practice of this game starts at puzzle %(numbers)s.")
        raise BadInputError(message % {"numbers": choices})
    puzzle_set = take_fresh_set(game, Purpose.PRACTICE)
    return create_run(player, puzzle_set, Mode.PRACTICE, offset=start_at - 1, fresh=start_at == 1)


def start_same_set(player: Player, original: Run) -> Run:
    """An unranked go at the puzzles of an earlier run, anyone's, whose set is public."""
    require_public(original)
    mode = Mode.ARCHIVE if original.contest else Mode.PRACTICE
    fields = {"day": original.day, "event": original.event, "offset": original.offset}
    return create_run(player, original.puzzle_set, mode, **fields)


def require_public(run: Run) -> None:
    if not run.puzzle_set.is_public:
        raise ConflictError(_("This set can be played again once it is public."), "set_not_public")


def start_archive(player: Player, game: str, on: date) -> Run:
    day = closed_day(game, on)
    return create_run(player, day.puzzle_set, Mode.ARCHIVE, day=day)
