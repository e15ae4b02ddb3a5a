"""A run's card. It shows only what never changes once the run has ended, so it has no rank."""

from math import ceil
from typing import NamedTuple

from frontend.pictures.cards import card
from frontend.runs import sharing
from frontend.runs.endings import is_part_result
from games.runs.models import Mode, Run

# A daily has no icon. Every other mode has one, so that its score cannot pass for a daily's.
_MODE_ICONS: dict[str, str] = {
    Mode.DAILY: "",
    Mode.RACE: "flag",
    Mode.GHOST: "flag",
    Mode.TRAINING: "target",
}
_OTHER_MODES_ICON = "again"

_GRID_WIDTH, _GRID_HEIGHT, _LARGEST_TILE = 460, 200, 92
_SLAB_BOTTOM, _SLAB_PADDING = 570, 22
_SCORE_WIDTH, _LARGEST_SCORE, _WIDEST_DIGIT_EM = 560, 350, 0.63


class Grid(NamedTuple):
    """The tiles, on a slab that is as tall as they need."""

    top: int
    height: int
    step: int
    """The pixels from one tile to the next."""
    tiles: list[tuple[float, int, str]]
    """Each one's top left corner, in steps from the grid's top centre, and its kind."""


def run_card(run: Run) -> str:
    kinds = [tile.kind for tile in sharing.tiles(run)]
    score = _score(run)
    # Every ranked run's card is open to all. Together, their scores and tiles would give away the
    # pars of a curated set, whereas a generated set's say nothing new.
    is_telling = run.puzzle_set.curated and not run.puzzle_set.is_public
    return card(
        "pictures/run.svg",
        run.game,
        score=score,
        score_size=min(_LARGEST_SCORE, int(_SCORE_WIDTH / _WIDEST_DIGIT_EM / len(score))),
        time=_clock_time(run.time_ms) if run.solved and run.mode != Mode.TRAINING else "",
        date=run.day.date.isoformat() if run.day else "",
        mode_icon=_MODE_ICONS.get(run.mode, _OTHER_MODES_ICON),
        grid=_grid(kinds) if kinds and not is_telling else None,
    )


def _score(run: Run) -> str:
    if run.mode == Mode.TRAINING:
        return f"{sharing.count_in_par(run)}/{run.number}"
    if is_part_result(run):
        return f"{run.solved}/{len(run.puzzle_set.puzzles) - run.offset}"
    if run.rules.lower_is_better:
        # With no word beside it, a bare number would read as points won.
        return f"+{run.score}" if run.score else "±0"
    return str(run.score)


def _clock_time(ms: int) -> str:
    """As the pages write a time, but with minutes in place of the letter for seconds."""
    minutes, tenths = divmod((ms + 50) // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _grid(kinds: list[str]) -> Grid:
    """The tiles in order, as large as fits, and in as few rows as that allows."""

    def step_for(rows: int) -> int:
        return min(_LARGEST_TILE, _GRID_HEIGHT // rows, _GRID_WIDTH // ceil(len(kinds) / rows))

    rows = max(range(1, len(kinds) + 1), key=step_for)
    step, columns = step_for(rows), ceil(len(kinds) / rows)
    tiles = [(at % columns - columns / 2, at // columns, kind) for at, kind in enumerate(kinds)]
    height = rows * step + 2 * _SLAB_PADDING
    return Grid(_SLAB_BOTTOM - height, height, step, tiles)
