"""Rebuilds a day's leaderboard from replayed runs, and holds the published one against it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from games.audit.records import Row
from games.audit.runs import Proven
from games.engine.rules import Rules


def rebuild(rules: Rules, results: Mapping[str, Proven]) -> dict[str, Row]:
    """The rows by run id. Ranked apart from the server's own code, so as not to share a fault."""

    def order(run_id: str) -> tuple[int, int]:
        return -rules.merit(results[run_id].score), results[run_id].time_ms

    rows = {}
    ranks: dict[tuple[int, int], int] = {}
    for position, run_id in enumerate(sorted(results, key=order), 1):
        name, score, time_ms = results[run_id]
        rank = ranks.setdefault(order(run_id), position)
        rows[run_id] = Row(rank, name, rules.points(score), score, time_ms, run_id)
    return rows


def check_leaderboard(
    rules: Rules, count: int, published: list[Row], results: Mapping[str, Proven | None]
) -> Iterator[str]:
    if count != len(published):
        yield f"The leaderboard counts {count} rows, but lists {len(published)}."
    # A run that proves nothing keeps its claimed place, or every row below it would be blamed.
    claimed = {row.run: Proven(row.name, row.score, row.time_ms) for row in published}
    proven = {run_id: result for run_id, result in results.items() if result}
    rebuilt = rebuild(rules, claimed | proven)
    seen = set()
    for row in published:
        if row.run in seen:
            yield f"The row of {row.name} is listed twice."
        elif row.run not in proven:
            yield f"The row of {row.name} has no valid run behind it."
        else:
            yield from _differences(row, rebuilt[row.run])
        seen.add(row.run)
    for run_id in sorted(proven.keys() - seen):
        yield f"Run {run_id} by {proven[run_id].name} is missing from the leaderboard."
    for above, below in pairwise(published):
        if rebuilt[above.run].rank > rebuilt[below.run].rank:
            yield f"Rows are out of order: {above.name} is listed above {below.name}."


def _differences(row: Row, expected: Row) -> Iterator[str]:
    for field, given, true in zip(Row._fields, row, expected, strict=True):
        if given != true:
            yield f"The row of {row.name} has {field} {given}, but the replays give {true}."
