"""Names that an earlier release had in `solvers`, as wrappers over what replaced them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solvers.notations.reader import MAX_PUZZLES, Reading, read_puzzles
from solvers.notations.source import PuzzleFile
from solvers.notations.text import Line, tidy_lines
from solvers.puzzle import Solver


def read(
    solver: Solver,
    content: bytes | str,
    heights: str | Sequence[int] | None = None,
    *,
    limit: int = MAX_PUZZLES,
) -> Reading:
    """`read_puzzles`, with the heights as an argument of their own."""
    if heights is not None and not isinstance(heights, str):
        heights = ",".join(map(str, heights))
    return read_puzzles(solver, content, {"heights": heights}, limit=limit)


@dataclass
class Source:
    """The released form of `PuzzleFile`, which today's notations accept in its place."""

    text: str
    heights: str | None = None
    heights_used: bool = False
    notes: list[str] = field(default_factory=list)

    def use_option(self, name: str) -> str | None:
        if name != "heights" or self.heights is None:
            return None
        self.heights_used = True
        return self.heights

    def lines(self) -> Iterator[Line]:
        return tidy_lines(self.text)

    def note(self, text: str) -> None:
        PuzzleFile(self.text, notes=self.notes).note(text)

    def note_titles(self, titles: list[Line]) -> None:
        PuzzleFile(self.text, notes=self.notes).note_titles(titles)


def _get_heights(source: PuzzleFile) -> str | None:
    return source.options.get("heights")


def _set_heights(source: PuzzleFile, value: str | None) -> None:
    if value is None:
        source.options.pop("heights", None)
    else:
        source.options["heights"] = value


def _get_heights_used(source: PuzzleFile) -> bool:
    return "heights" in source.used_options


def _set_heights_used(source: PuzzleFile, value: bool) -> None:
    if value:
        source.used_options.add("heights")
    else:
        source.used_options.discard("heights")


# Attributes for `PuzzleFile`, which the reader also hands to notations written for `Source`.
heights = property(_get_heights, _set_heights)
heights_used = property(_get_heights_used, _set_heights_used)
