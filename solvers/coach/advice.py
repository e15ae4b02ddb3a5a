from typing import NamedTuple

from solvers.language import gettext


class Advice(NamedTuple):
    sentence: str
    marks: tuple[str, ...] = ()
    """What the board highlights: the names of its spots, or of parts that have a `data-mark`."""


class Theme(NamedTuple):
    """A kind of mistake. Stored rows and addresses hold its name, so that never changes."""

    name: str
    title: str
    """In English, as `lesson` is. Players are shown `label` and `lesson_text`."""
    lesson: str

    @property
    def label(self) -> str:
        return gettext(self.title)

    @property
    def lesson_text(self) -> str:
        return gettext(self.lesson)
