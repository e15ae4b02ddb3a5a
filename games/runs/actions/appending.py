"""Appending to runs' logs: the one way in which play reaches the database."""

from collections.abc import Sequence
from functools import cache

import orjson
from django.db import connection

from games.engine.live import Write
from games.infra.clock import from_ms
from games.runs.models import Run

_GUARDS = {"id": "text", "epoch": "integer", "from_seq": "integer", "words": "text"}
_FOLDED = {
    "seq": "integer",
    "phase": "text",
    "number": "integer",
    "score": "integer",
    "lives": "integer",
    "time_ms": "bigint",
    "solved": "integer",
    "played": "integer",
    "due_ms": "bigint",
    "ended_at": "timestamptz",
    "anchor": "text",
}


@cache
def _append_sql(vendor: str) -> str:
    """A conditional update of many runs, which the ORM cannot say in one statement.

    The batch is one JSON array of rows, because binding each value costs more than the update.
    The LIMIT tells the planner that the batch is small, or it would scan the whole table.
    """
    rows, cell = {
        "postgresql": ("jsonb_array_elements(CAST(%s AS jsonb))", "CAST(value ->> {0} AS {1})"),
        "sqlite": ("json_each(%s)", "json_extract(value, '$[{0}]')"),
    }[vendor]
    cells = ", ".join(
        f"{cell.format(index, kind)} AS {name}"
        for index, (name, kind) in enumerate((_GUARDS | _FOLDED).items())
    )
    return f"""
        UPDATE games_run AS run
        SET log = log || batch.words, {", ".join(f"{name} = batch.{name}" for name in _FOLDED)}
        FROM (SELECT {cells} FROM {rows} LIMIT %s) AS batch
        WHERE run.id = batch.id AND run.epoch = batch.epoch AND run.seq = batch.from_seq
    """


def _row(write: Write) -> tuple[object, ...]:
    state = write.state
    ended_at = connection.ops.adapt_datetimefield_value(from_ms(state.at)) if state.ended else None
    return (
        *(write.run_id, write.epoch, write.from_seq, write.log),
        *(state.seq, state.phase, state.number, state.score, state.lives, state.time_ms),
        *(state.solved, state.played, write.due_ms, ended_at, write.anchor),
    )


def append_events(writes: Sequence[Write]) -> set[str]:
    """Store one write each of many runs. Returns the ids that were not fenced off."""
    with connection.cursor() as cursor:
        batch = orjson.dumps([_row(write) for write in writes]).decode()
        cursor.execute(_append_sql(connection.vendor), [batch, len(writes)])
        if cursor.rowcount == len(writes):
            return {write.run_id for write in writes}
        return _stored_among(writes) if cursor.rowcount else set()


def _stored_among(writes: Sequence[Write]) -> set[str]:
    runs = Run.objects.filter(pk__in=[write.run_id for write in writes])
    logs = dict(runs.values_list("pk", "log"))
    return {
        write.run_id
        for write in writes
        if logs.get(write.run_id, "").split()[write.from_seq : write.state.seq] == write.log.split()
    }
