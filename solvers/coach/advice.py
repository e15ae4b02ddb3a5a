from typing import NamedTuple


class Advice(NamedTuple):
    sentence: str
    marks: tuple[str, ...] = ()
    """What the board highlights: the names of its spots, or of parts that have a `data-mark`."""


class Theme(NamedTuple):
    """A kind of mistake. Stored rows and addresses hold its name, so that never changes."""

    name: str
    title: str
    lesson: str
