"""A result as text to pass on. It tells how each puzzle went, and nothing of what it was."""

from typing import NamedTuple

from django.utils.dateformat import format as format_date

from frontend.runs.endings import is_part_result
from frontend.templatetags.durations import duration
from games.engine.history import played_puzzles
from games.engine.state import Outcome, Result
from games.leaderboards.queries.leaderboards import Placing
from games.runs.models import Mode, Run
from games.site.queries import site_settings

_TILES_A_LINE = 10
# Shapes as well as colours, for those who cannot tell the colours apart.
_EMOJI = {"par": "🟩", "over": "🟡", "lost": "❌", "left": "⬜"}
_LOSSES = {Outcome.OVER_PAR: "missed par", Outcome.TIMEOUT: "out of time"}


class Tile(NamedTuple):
    kind: str
    sign: str
    words: str


def tiles(run: Run) -> list[Tile]:
    return [_tile(played.result) for played in played_puzzles(run.course(), run.events())]


def count_in_par(run: Run) -> int:
    return sum(played.result.in_par for played in played_puzzles(run.course(), run.events()))


def _tile(result: Result) -> Tile:
    if result.outcome is Outcome.RESIGNED:
        return Tile("left", "–", "left unfinished")
    if result.outcome is not Outcome.SOLVED:
        return Tile("lost", "×", _LOSSES.get(result.outcome, result.outcome))
    if extra := len(result.attempt.moves) - result.attempt.par:
        return Tile("over", f"+{extra}", f"solved, {extra} over par")
    return Tile("par", "✓", "solved in par")


def occasion(run: Run) -> str:
    """Such as "Tower, 25 Dec 2026" or "Tower practice from five balls"."""
    if run.event and run.mode == Mode.EVENT:
        return f"{run.rules.title}, {run.event.title}"
    what = run.rules.title if run.mode == Mode.DAILY else f"{run.rules.title} {run.mode}"
    if run.offset and run.mode != Mode.CHECK:
        # Its puzzles are numbered from 1 like any run's, so only this tells where it began.
        start_at = run.offset + 1
        what += f" from {run.rules.practice_starts.get(start_at, f'the set’s puzzle {start_at}')}"
    return f"{what}, {format_date(run.day.date, 'j M Y')}" if run.day else what


def summary(run: Run, placing: Placing | None) -> str:
    if run.mode == Mode.TRAINING:
        return f"{count_in_par(run)} of {run.number} in par"
    words = f"{run.rules.score_name} {run.score}"
    if is_part_result(run):
        words = f"{run.solved} solved, {words}" if run.solved else "0 solved"
    if run.solved:
        words += f" in {duration(run.time_ms)}"
    return f"{words} · rank {placing.rank:,} of {placing.out_of:,}" if placing else words


def share_text(run: Run, placing: Placing | None, streak: int, url: str) -> str:
    emoji = [_EMOJI[tile.kind] for tile in tiles(run)]
    lines = [f"{site_settings().name} {occasion(run)}", summary(run, placing)]
    lines += ["".join(emoji[at : at + _TILES_A_LINE]) for at in range(0, len(emoji), _TILES_A_LINE)]
    if streak > 1:
        lines.append(f"🔥 {streak} days in a row")
    return "\n".join([*lines, url])
