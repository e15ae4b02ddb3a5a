"""The gradebook's downloads. Of a set that is still secret they hold only scores and times."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from django.http import HttpResponse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts.models import Player
from games.errors import BadInputError, NotFoundError
from games.gradebook.actions import contests_in, settled_gradebook
from games.gradebook.book import Column, Gradebook, Mark, Status
from games.gradebook.queries import log_lines_in, logs_of, puzzle_figures
from games.gradebook.selection import Selection
from games.gradebook.studying import moves_file, studier
from games.infra.language import number
from games.leagues.models import League
from games.web.limits import Limit
from games.web.spreadsheets import Extension, file_response, table_file
from solvers.language import joined

EXTENSIONS = ("csv", "xlsx")
MOST_MOVES = 100_000
DOWNLOADS = Limit(
    "gradebook downloads",
    most=60,
    seconds=600,
    refusal=gettext_noop("Too many gradebook downloads."),
)

_MEMBER = ("name", "account")
_SET = ("set", "game", "date")
_MARK = ("status", "score", "time_ms")
_FIGURES = (
    *("puzzle", "par", "runs", "reached", "solved", "share_solved", "in_par", "out_of_time"),
    *("median_time_ms", "commonest_mistake", "runs_with_mistake"),
)


def gradebook_sheet(
    league: League, owner: Player, selection: Selection, table: str, extension: Extension
) -> HttpResponse:
    """One of the `TABLES`, as a download."""
    if table not in TABLES or extension not in EXTENSIONS:
        message = _("The downloads are %(tables)s, each as csv or xlsx.")
        raise NotFoundError(message % {"tables": joined(TABLES)})
    DOWNLOADS.spend_for(str(owner.pk))
    book = settled_gradebook(league, owner, contests_in(league, selection))
    subject, on = league.name, timezone.localdate()
    if len(book.columns) == 1:
        subject, on = f"{subject} {book.columns[0].title}", book.columns[0].date
    stem = slugify(f"{subject} {table} {on}", allow_unicode=True)
    return file_response(stem, extension, TABLES[table](book, extension))


def _results(book: Gradebook, extension: Extension) -> bytes:
    """A row a member, and three cells for each column."""
    header = [*_MEMBER, *(f"{label} {name}" for label in _labels(book) for name in _MARK)]
    rows = [
        [member.name, member.account, *chain(*map(_mark_cells, book.marks_of(member)))]
        for member in book.members
    ]
    return studier.run(table_file, extension, header, rows)


def _moves(book: Gradebook, extension: Extension) -> bytes:
    logs = logs_of(_disclosed_runs(book))
    runs = [
        (
            [member.name, member.account, *_set_cells(column), *_mark_cells(mark)],
            logs.get(mark.run_id or ""),
        )
        for column in book.columns
        for member, mark in book.marks_in(column)
        if mark.status not in (Status.NOT_PLAYED, Status.NOT_JOINED)
    ]
    return studier.run(moves_file, extension, [*_MEMBER, *_SET, *_MARK], runs)


def _puzzles(book: Gradebook, extension: Extension) -> bytes:
    _disclosed_runs(book)
    rows = [
        [
            *_set_cells(column),
            *(each.number, each.par, each.runs, each.reached, each.solved, each.share_solved),
            *(each.in_par, each.out_of_time, each.median_time_ms),
            *((each.mistake.theme.title, each.mistake.runs) if each.mistake else (None, None)),
        ]
        for column in book.columns
        for each in puzzle_figures(book, column) or ()
    ]
    return studier.run(table_file, extension, [*_SET, *_FIGURES], rows)


TABLES: dict[str, Callable[[Gradebook, Extension], bytes]] = {
    "results": _results,
    "moves": _moves,
    "puzzles": _puzzles,
}


def _disclosed_runs(book: Gradebook) -> list[str]:
    """The ids of the runs whose moves may be shown. Refuses more than one download can read."""
    run_ids = [
        mark.run_id
        for column in book.columns
        if column.is_disclosed
        for _member, mark in book.marks_in(column)
        if mark.run_id
    ]
    if (moves := log_lines_in(run_ids)) > MOST_MOVES:
        message = ngettext(
            "Those runs have about %(count)s move, and one download takes %(most)s."
            " Choose fewer dates, or one event.",
            "Those runs have about %(count)s moves, and one download takes %(most)s."
            " Choose fewer dates, or one event.",
            moves,
        ) % {"count": number(moves), "most": number(MOST_MOVES)}
        raise BadInputError(message, "too_many_moves")
    return run_ids


def _labels(book: Gradebook) -> Iterator[str]:
    """A heading for each column, numbered where two would be the same."""
    uses: Counter[str] = Counter()
    for column in book.columns:
        label = f"{column.title} {column.date}{' (void)' if column.contest.is_void else ''}"
        uses[label] += 1
        yield label if uses[label] == 1 else f"{label} ({uses[label]})"


def _set_cells(column: Column) -> tuple[str, str, str]:
    return column.title, column.contest.game, column.date.isoformat()


def _mark_cells(mark: Mark) -> tuple[str, int | None, int | None]:
    status = ", ".join([mark.status.words, *(note.words for note in mark.notes)])
    return status, mark.score, mark.time_ms
