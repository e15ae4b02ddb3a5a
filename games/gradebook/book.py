"""A league's members against some of its events and the dailies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.dailies.models import Day, Event
from games.engine.rules import Rules, rules_for
from games.engine.rules.base import NO_CLOCK, USUAL_CLOCK
from games.engine.state import Phase
from games.runs.models import Run, RunQuerySet, Verdict


class Status(StrEnum):
    PLAYED = "played"
    UNDER_WAY = "under_way"
    NO_RESULT = "no_result"
    NOT_PLAYED = "not_played"
    NOT_JOINED = "not_joined"

    @property
    def words(self) -> str:
        """In English, for spreadsheets. Pages show `label`."""
        return self.replace("_", " ")

    @property
    def label(self) -> str:
        return str(_LABELS[self])


class Note(StrEnum):
    HELD = "held"
    REMOVED = "removed"
    UNRANKED = "unranked"
    EXTRA_TIME = "extra_time"

    @property
    def words(self) -> str:
        """In English, for spreadsheets. Pages show `label`."""
        return self.replace("_", " ")

    @property
    def label(self) -> str:
        return str(_LABELS[self])


_LABELS = {
    Status.PLAYED: pgettext_lazy("cell of the gradebook", "played"),
    Status.UNDER_WAY: pgettext_lazy("cell of the gradebook", "under way"),
    Status.NO_RESULT: pgettext_lazy("cell of the gradebook", "no result"),
    Status.NOT_PLAYED: pgettext_lazy("cell of the gradebook", "not played"),
    Status.NOT_JOINED: pgettext_lazy("cell of the gradebook", "not joined"),
    Note.HELD: pgettext_lazy("run", "held"),
    Note.REMOVED: pgettext_lazy("run", "removed"),
    Note.UNRANKED: pgettext_lazy("run", "unranked"),
    Note.EXTRA_TIME: pgettext_lazy("cell of the gradebook", "extra time"),
}


class Member(NamedTuple):
    player_id: int
    account: str
    listed_name: str
    is_owner: bool
    joined_at: datetime

    @property
    def name(self) -> str:
        return self.listed_name or self.account


class Mark(NamedTuple):
    """How one member stands in one column. It holds nothing of any puzzle or move."""

    status: Status
    score: int | None = None
    time_ms: int | None = None
    notes: tuple[Note, ...] = ()
    run_id: str | None = None
    """Of a run that has ended."""


@dataclass(frozen=True, eq=False)
class Column:
    contest: Day | Event
    is_disclosed: bool
    """Whether the viewer may be shown its puzzles and moves."""

    @property
    def event(self) -> Event | None:
        return self.contest if isinstance(self.contest, Event) else None

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.contest.game)

    @property
    def title(self) -> str:
        """The same in every language, for spreadsheets and the API. Pages show `label`."""
        return self.event.title if self.event else f"{self.rules.title} daily"

    @property
    def label(self) -> str:
        return self.event.title if self.event else _("%(game)s daily") % {"game": self.rules.label}

    @cached_property
    def date(self) -> date:
        contest = self.contest
        return contest.date if isinstance(contest, Day) else timezone.localdate(contest.opens_at)

    @cached_property
    def usual_clock(self) -> int:
        return NO_CLOCK if self.event and not self.event.has_clock else USUAL_CLOCK


class Turnout(NamedTuple):
    played: int
    under_way: int
    out_of: int
    """It leaves out those who joined later, and owners who have not played."""

    @property
    def missing(self) -> int:
        return self.out_of - self.played - self.under_way


class _Entered(NamedTuple):
    run_id: str
    phase: str
    score: int
    time_ms: int
    verdict: str
    clock_percent: int


@dataclass(frozen=True)
class Gradebook:
    """For the length of a request. Get one from `settled_gradebook`."""

    members: Sequence[Member]
    columns: Sequence[Column]

    def runs(self) -> Iterator[RunQuerySet]:
        """Those of the events, then those of the dailies, as each has an index of its own."""
        own = Run.objects.filter(counting=True, player__in=[m.player_id for m in self.members])
        contests = [column.contest for column in self.columns]
        yield own.filter(event__in=[each for each in contests if isinstance(each, Event)])
        yield own.filter(day__in=[each for each in contests if isinstance(each, Day)])

    def mark(self, member: Member, column: Column) -> Mark:
        run = self._entered.get((member.player_id, column.contest.puzzle_set_id))
        # What someone played before they joined is no business of the league's.
        if member.joined_at >= column.contest.ends_at and not (run and column.event):
            return Mark(Status.NOT_JOINED)
        if run is None:
            return Mark(Status.NOT_PLAYED)
        notes = tuple(self._notes(run, column))
        if run.phase == Phase.FINISHED:
            return Mark(Status.PLAYED, run.score, run.time_ms, notes, run.run_id)
        if run.phase == Phase.ABANDONED:
            return Mark(Status.NO_RESULT, notes=notes, run_id=run.run_id)
        return Mark(Status.UNDER_WAY, notes=notes)

    def marks_of(self, member: Member) -> list[Mark]:
        return [self.mark(member, column) for column in self.columns]

    def marks_in(self, column: Column) -> list[tuple[Member, Mark]]:
        return [(member, self.mark(member, column)) for member in self.members]

    def turnout(self, column: Column) -> Turnout:
        marks = [
            mark
            for member, mark in self.marks_in(column)
            if mark.status is not Status.NOT_JOINED
            and not (member.is_owner and mark.status is Status.NOT_PLAYED)
        ]
        return Turnout(
            played=sum(mark.run_id is not None for mark in marks),
            under_way=sum(mark.status is Status.UNDER_WAY for mark in marks),
            out_of=len(marks),
        )

    def _notes(self, run: _Entered, column: Column) -> Iterator[Note]:
        if run.verdict in (Verdict.HELD, Verdict.REMOVED):
            yield Note(run.verdict)
        elif run.phase == Phase.FINISHED and run.run_id not in self._eligible:
            yield Note.UNRANKED
        if run.clock_percent != column.usual_clock:
            yield Note.EXTRA_TIME

    @cached_property
    def _entered(self) -> dict[tuple[int, int], _Entered]:
        fields = ("player", "puzzle_set", "pk", *_Entered._fields[1:])
        return {
            (player_id, set_id): _Entered(*rest)
            for runs in self.runs()
            for player_id, set_id, *rest in runs.values_list(*fields)
        }

    @cached_property
    def _eligible(self) -> set[str]:
        return {pk for runs in self.runs() for pk in runs.eligible().values_list("pk", flat=True)}
