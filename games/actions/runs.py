"""Starting runs."""

from datetime import date
from typing import Any

from games.actions.days import today
from games.actions.sets import take_fresh_set
from games.actions.settling import settle
from games.errors import BadInputError, ConflictError
from games.inserting import insert_new
from games.models import Mode, Player, Purpose, PuzzleSet, Run
from games.queries.archive import closed_day
from games.queries.arrival import counting_run, opened_set
from games.rules import rules_for


def create_run(player: Player, puzzle_set: PuzzleSet, mode: Mode, **fields: Any) -> Run:
    run = _unsaved_run(player, puzzle_set, mode, **fields)
    insert_new(run)
    return run


def _unsaved_run(player: Player, puzzle_set: PuzzleSet, mode: Mode, **fields: Any) -> Run:
    run = Run(player=player, game=puzzle_set.game, puzzle_set=puzzle_set, mode=mode, **fields)
    live = run.live()
    run.lives, run.due_ms = live.state.lives, live.due_ms
    return run


def start_daily(player: Player, game: str) -> tuple[Run, bool]:
    """The player's run of today's daily, and whether it is new."""
    day = today(game)
    puzzle_set = opened_set(day)
    fields = {"day": day, "closes_at": day.closes_at, "fresh": not puzzle_set.curated}
    # Twice at most, if another tab is quicker.
    while not (run := counting_run.first(player.pk, day.pk)):
        run = _unsaved_run(player, puzzle_set, Mode.DAILY, counting=True, **fields)
        if insert_new(run, unless_taken=True):
            return run, True
    return settle(run), False


def start_practice(player: Player, game: str, start_at: int = 1) -> Run:
    """Practice on a fresh set, from its first puzzle or from a later one that the game names."""
    starts = [1, *rules_for(game).practice_starts]
    if start_at not in starts:
        choices = " or ".join(map(str, starts))
        raise BadInputError(f"Practice of this game starts at puzzle {choices}.")
    puzzle_set = take_fresh_set(game, Purpose.PRACTICE)
    return create_run(player, puzzle_set, Mode.PRACTICE, offset=start_at - 1, fresh=start_at == 1)


def start_same_set(player: Player, original: Run) -> Run:
    """An unranked go at the puzzles of an earlier run, anyone's, whose set is public."""
    require_public(original)
    mode = Mode.ARCHIVE if original.day else Mode.PRACTICE
    return create_run(player, original.puzzle_set, mode, day=original.day, offset=original.offset)


def require_public(run: Run) -> None:
    if not run.puzzle_set.is_public:
        raise ConflictError("This set can be played again once it is public.", "set_not_public")


def start_archive(player: Player, game: str, on: date) -> Run:
    day = closed_day(game, on)
    return create_run(player, day.puzzle_set, Mode.ARCHIVE, day=day)
