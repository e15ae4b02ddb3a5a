"""Appending to runs' logs: the one way in which play reaches the database."""

from collections.abc import Sequence

from django.db import connection, transaction
from django.utils import timezone

from games.actions.pace import hold_if_suspect
from games.actions.race_ends import end_race_if_all_done
from games.actions.standings import refresh_standings
from games.clock import from_ms
from games.live import Write
from games.models import Mode, Player, Purpose, PuzzleSet, Run

# The ORM has no conditional update of many rows in one statement, and a statement a move would
# cost several times as much. This one reads the same to SQLite and to PostgreSQL.
_APPEND = """
    WITH batch (
        run_id, at_epoch, from_seq, words, seq, phase, number, score, lives, time_ms, solved,
        played, due_ms
    ) AS (VALUES {rows})
    UPDATE games_run SET
        log = log || batch.words, seq = batch.seq, phase = batch.phase, number = batch.number,
        score = batch.score, lives = CAST(batch.lives AS integer), time_ms = batch.time_ms,
        solved = batch.solved, played = batch.played, due_ms = CAST(batch.due_ms AS bigint)
    FROM batch
    WHERE id = batch.run_id AND epoch = batch.at_epoch AND games_run.seq = batch.from_seq
    RETURNING id
"""
_ROW = f"({', '.join(['%s'] * 13)})"


def append_events(writes: Sequence[Write]) -> set[str]:
    """Store one write each of many runs that go on. Returns the ids that were not fenced off."""
    values: list[str | int | None] = []
    for write in writes:
        state = write.state
        values += (write.run_id, write.epoch, write.from_seq, write.log, state.seq)
        values += (state.phase.value, state.number, state.score, state.lives, state.time_ms)
        values += (state.solved, state.played, write.due_ms)
    with connection.cursor() as cursor:
        cursor.execute(_APPEND.format(rows=", ".join([_ROW] * len(writes))), values)
        return {run_id for (run_id,) in cursor.fetchall()}


@transaction.atomic
def store(write: Write) -> bool:
    """Store one write, and if it ends its run, all that follows. False if it was fenced off."""
    if not write.state.ended:
        return bool(append_events([write]))
    stored = Run.objects.filter(pk=write.run_id)
    player_id = stored.values_list("player", flat=True).first()
    # The player before the run, in the order that a ban or a merge takes them.
    if player_id is None or not Player.objects.lock(player_id) or not append_events([write]):
        return False
    stored.update(ended_at=from_ms(write.state.at))
    _conclude(stored.select_related("player", "day").get())
    return True


def _conclude(run: Run) -> None:
    if run.counting and run.day:
        hold_if_suspect(run)
        refresh_standings(run.player, run.game, run.day.date)
    elif run.mode == Mode.RACE:
        end_race_if_all_done(run.puzzle_set_id)
    else:
        practice_set = PuzzleSet.objects.filter(pk=run.puzzle_set_id, purpose=Purpose.PRACTICE)
        practice_set.filter(public_at=None).update(public_at=timezone.now())
