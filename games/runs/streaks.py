"""The days that a player has played, and the streaks in them. Plain Python, with no database."""

import re
from collections.abc import Iterable, Iterator, Set
from datetime import date, timedelta

PLAYED, MISSED, VOID = "1", "0", "v"


class PlayedDays(Set[date]):
    """A character a day, so that ten years of them take microseconds to search."""

    def __init__(self, spans: Iterable[tuple[date, str]]) -> None:
        """Each span is a first day and marks. Where they overlap, a played day wins."""
        longest_first = sorted(spans, key=lambda span: -len(span[1]))
        self.first, self.marks = longest_first[0] if longest_first else (date.max, "")
        for first, marks in longest_first[1:]:
            for step, mark in enumerate(marks):
                self._mark(first + timedelta(days=step), mark)

    def __contains__(self, day: object) -> bool:
        step = (day - self.first).days if isinstance(day, date) else -1
        return 0 <= step < len(self.marks) and self.marks[step] == PLAYED

    def __iter__(self) -> Iterator[date]:
        return (self._day(found.start()) for found in re.finditer(PLAYED, self.marks))

    def __len__(self) -> int:
        return self.marks.count(PLAYED)

    def streak(self, today: date) -> int:
        """Days played in a row. Today's absence does not break it yet, nor does a void day."""
        length = max(0, (today - self.first).days + 1)
        marks = self.marks[:length].ljust(length, MISSED).removesuffix(MISSED)
        return marks.rpartition(MISSED)[2].count(PLAYED)

    def longest_streak(self) -> int:
        return max(map(len, self.marks.replace(VOID, "").split(MISSED)))

    def days_reaching(self, length: int) -> list[date]:
        """The days on which a streak became that long."""
        streak = f"(?:^|{MISSED})(?:{VOID}*{PLAYED}){{{length}}}"
        return [self._day(found.end() - 1) for found in re.finditer(streak, self.marks)]

    def _day(self, step: int) -> date:
        return self.first + timedelta(days=step)

    def _mark(self, day: date, mark: str) -> None:
        if day < self.first:
            self.first, self.marks = day, MISSED * (self.first - day).days + self.marks
        if day not in self and mark != MISSED:
            step = (day - self.first).days
            self.marks = self.marks[:step].ljust(step, MISSED) + mark + self.marks[step + 1 :]
