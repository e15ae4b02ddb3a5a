"""Keeping the outcomes from which a field's figures are made."""

from collections.abc import Mapping

from games.dailies.models import PuzzleSet
from games.infra.batching import paced_batches
from games.infra.inserting import insert_rows
from games.review.models import Outcomes
from games.review.queries.field import replay, sample_of

_RUNS_A_BATCH = 20


def store_outcomes(by_run: Mapping[str, str]) -> None:
    insert_rows(Outcomes, ("run_id", "words"), list(by_run.items()), "ON CONFLICT DO NOTHING")


def complete_field(puzzle_set: PuzzleSet) -> int:
    """For runs that never ended here: those of a demo, or of an earlier release."""
    missing = [run_id for run_id, _, words in sample_of(puzzle_set) if words is None]
    for batch in paced_batches(missing, _RUNS_A_BATCH):
        store_outcomes(replay(puzzle_set, list(batch)))
    return len(missing)
