"""What a notation is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple, NoReturn

from solvers.fields import quoted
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
            raise BadPuzzleError(
                f"The file has more than {MAX_LINES:,} lines, and may hold {MAX_PUZZLES:,} puzzles"
                " at most. Split it into several."
            )
        return lines

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_titles(self, titles: list[Line]) -> None:
        """Report the skipped lines, since a mistyped puzzle could look like a title."""
        if titles:
            first = titles[0]
            others = f", and {len(titles) - 1} more after it" if len(titles) > 1 else ""
            self.note(f"Skipped {first.place} as a heading ({quoted(first.text)}){others}.")


class Notation(NamedTuple):
    name: str
    recognises: Callable[[PuzzleFile], bool]
    entries: Callable[[PuzzleFile], Iterable[Entry]]
    """Raises BadPuzzleError if the file as a whole cannot be read."""
