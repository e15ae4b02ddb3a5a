"""What a notation is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple, NoReturn

from solvers.fields import grouped, quoted
from solvers.language import gettext as _
from solvers.language import ngettext
from solvers.notations.text import Line, is_blank, tidy_lines
from solvers.puzzle import BadPuzzleError

MAX_PUZZLES = 10_000
MAX_LINES = 10 * MAX_PUZZLES
"""More than a file within that limit needs, in any notation that goes by lines."""


class Entry(NamedTuple):
    """The part of a file that should be one puzzle."""

    place: str
    """Where it is, such as "line 3"."""
    translate: Callable[[], object]
    """Gives it in the product's own notation, with any stated "par". Raises BadPuzzleError."""

    @classmethod
    def unreadable(cls, place: str, cause: str) -> "Entry":
        def refuse() -> NoReturn:
            raise BadPuzzleError(cause)

        return cls(place, refuse)


@dataclass
class PuzzleFile:
    """A file being read."""

    text: str
    options: dict[str, str] = field(default_factory=dict)
    """What the user gave beside the file, by name. Only a game's own notations interpret it."""
    used_options: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def use_option(self, name: str) -> str | None:
        """The option's value, if given. The reader reports options that no notation asked for."""
        if name in self.options:
            self.used_options.add(name)
        return self.options.get(name)

    def lines(self) -> Iterator[Line]:
        return iter(self._lines)

    @cached_property
    def _lines(self) -> list[Line]:
        """A run of blank lines counts as one, so a file costs only as much as it holds."""
        lines = list(islice(tidy_lines(self.text), 2 * MAX_LINES + 2))
        if sum(not is_blank(line.text) for line in lines) > MAX_LINES:
            puzzles = ngettext("%(count)s puzzle", "%(count)s puzzles", MAX_PUZZLES)
            puzzles %= {"count": grouped(MAX_PUZZLES)}
            # Translators: puzzles is such as "10,000 puzzles".
            message = ngettext(
                "The file has more than %(count)s line, and may hold %(puzzles)s at most."
                " Split it into several.",
                "The file has more than %(count)s lines, and may hold %(puzzles)s at most."
                " Split it into several.",
                MAX_LINES,
            )
            raise BadPuzzleError(message % {"count": grouped(MAX_LINES), "puzzles": puzzles})
        return lines

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_titles(self, titles: list[Line]) -> None:
        """Report the skipped lines, since a mistyped puzzle could look like a title."""
        if not titles:
            return
        first, more = titles[0], len(titles) - 1
        if more:
            note = ngettext(
                "Skipped line %(number)s as a heading (%(text)s), and %(count)s more after it.",
                "Skipped line %(number)s as a heading (%(text)s), and %(count)s more after it.",
                more,
            )
        else:
            note = _("Skipped line %(number)s as a heading (%(text)s).")
        self.note(note % {"number": first.number, "text": quoted(first.text), "count": more})


class Notation(NamedTuple):
    name: str
    """In English. It is translated where it is shown, if it is marked with `gettext_noop`."""
    recognises: Callable[[PuzzleFile], bool]
    entries: Callable[[PuzzleFile], Iterable[Entry]]
    """Raises BadPuzzleError if the file as a whole cannot be read."""
