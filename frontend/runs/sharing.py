"""A result as text to pass on. It tells how each puzzle went, and nothing of what it was."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext, pgettext_lazy

from frontend.runs.endings import is_part_result
from frontend.templatetags.durations import duration
from games.engine.state import Outcome, Result
from games.infra.language import isolate, number
from games.leaderboards.queries.leaderboards import Placing
from games.runs.models import Mode, Run
from games.site.queries import site_settings

_TILES_A_LINE = 10
# Shapes as well as colours, for those who cannot tell the colours apart.
_EMOJI = {"par": "🟩", "over": "🟡", "lost": "❌", "left": "⬜"}
_LOSSES = {
    Outcome.OVER_PAR: pgettext_lazy("how a puzzle ended", "missed par"),
    Outcome.TIMEOUT: pgettext_lazy("how a puzzle ended", "out of time"),
    Outcome.SKIPPED: pgettext_lazy("how a puzzle ended", "skipped"),
}


class Tile(NamedTuple):
    kind: str
    sign: str
    words: str


def tiles(run: Run) -> list[Tile]:
    return [_tile(played.result) for played in run.played_puzzles()]


def count_in_par(run: Run) -> int:
    return sum(played.result.in_par for played in run.played_puzzles())


def _tile(result: Result) -> Tile:
    if result.outcome is Outcome.RESIGNED:
        return Tile("left", "–", pgettext("how a puzzle ended", "left unfinished"))
    if result.outcome is not Outcome.SOLVED:
        return Tile("lost", "×", str(_LOSSES[result.outcome]))
    if extra := len(result.attempt.moves) - result.attempt.par:
        words = ngettext("solved, %(count)s over par", "solved, %(count)s over par", extra)
        return Tile("over", f"+{extra}", words % {"count": extra})
    return Tile("par", "✓", pgettext("how a puzzle ended", "solved in par"))


def occasion(run: Run) -> str:
    """Such as "Tower, 25 Dec 2026" or "Tower practice from five balls"."""
    if run.event and run.mode == Mode.EVENT:
        names = {"game": run.rules.label, "event": isolate(run.event.title)}
        return _("%(game)s, %(event)s") % names
    what = run.rules.label if run.mode == Mode.DAILY else run.label
    if run.offset and run.mode != Mode.CHECK:
        # Its puzzles are numbered from 1 like any run's, so only this tells where it began.
        what = _with_start(run, start_at=run.offset + 1)
    if run.day is None:
        return what
    # Translators: %(run)s is such as "Tower" or "Tower archive".
    return _("%(run)s, %(date)s") % {
        "run": what,
        "date": date_format(run.day.date, "DAY_MONTH_YEAR"),
    }


def _with_start(run: Run, start_at: int) -> str:
    if start := run.rules.practice_start_labels.get(start_at):
        # Translators: Such as "Tower practice from five balls".
        return _("%(run)s from %(start)s") % {"run": run.label, "start": start}
    # Translators: %(run)s is such as "Tower practice".
    return _("%(run)s from the set’s puzzle %(number)s") % {"run": run.label, "number": start_at}


def summary(run: Run, placing: Placing | None) -> str:
    if run.mode == Mode.TRAINING:
        # Translators: So many of %(count)s puzzles were solved in par.
        words = ngettext(
            "%(in_par)s of %(count)s in par", "%(in_par)s of %(count)s in par", run.number
        )
        return words % {"in_par": count_in_par(run), "count": run.number}
    if placing is None:
        return _score(run)
    place = {"rank": number(placing.rank), "total": number(placing.out_of)}
    return " · ".join([_score(run), _("rank %(rank)s of %(total)s") % place])


def _score(run: Run) -> str:
    if is_part_result(run) and run.solved:
        # Translators: Such as "3 solved, Extra 4 in 1:08.4". It counts puzzles.
        words = ngettext(
            "%(count)s solved, %(score_name)s %(score)s in %(duration)s",
            "%(count)s solved, %(score_name)s %(score)s in %(duration)s",
            run.solved,
        )
    elif is_part_result(run):
        words = pgettext("puzzles", "0 solved")
    elif run.solved:
        # Translators: Such as "Score 42 in 1:08.4".
        words = _("%(score_name)s %(score)s in %(duration)s")
    else:
        # Translators: Such as "Score 42".
        words = _("%(score_name)s %(score)s")
    return words % {
        "count": run.solved,
        "score_name": run.rules.score_label,
        "score": run.score,
        "duration": duration(run.time_ms),
    }


def share_text(run: Run, placing: Placing | None, streak: int, url: str) -> str:
    emoji = [_EMOJI[tile.kind] for tile in tiles(run)]
    lines = [f"{isolate(site_settings().name)} {occasion(run)}", summary(run, placing)]
    lines += ["".join(emoji[at : at + _TILES_A_LINE]) for at in range(0, len(emoji), _TILES_A_LINE)]
    if streak > 1:
        days = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        lines.append("🔥 " + days % {"count": streak})
    return "\n".join([*lines, url])
