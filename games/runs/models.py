import secrets
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.accounts.models import Player
from games.dailies.models import Day, Event, PuzzleSet, SetAccess
from games.engine import events as logs
from games.engine import history
from games.engine.history import PlayedPuzzle
from games.engine.live import LiveRun
from games.engine.rules import Rules, rules_for
from games.engine.rules.base import USUAL_CLOCK
from games.engine.state import Course, Phase
from games.infra.clock import to_ms
from games.runs.reasons import in_words


class Mode(models.TextChoices):
    DAILY = "daily", pgettext_lazy("kind of run", "Daily")
    PRACTICE = "practice", pgettext_lazy("kind of run", "Practice")
    ARCHIVE = "archive", pgettext_lazy("kind of run", "Archive")
    RACE = "race", pgettext_lazy("kind of run", "Race")
    GHOST = "ghost", pgettext_lazy("kind of run", "Ghost")
    TEST = "test", pgettext_lazy("kind of run", "Test")
    CHECK = "check", pgettext_lazy("kind of run", "Check")
    TRAINING = "training", pgettext_lazy("kind of run", "Training")
    EVENT = "event", pgettext_lazy("kind of run", "Event")


_RUN_LABELS = {
    Mode.DAILY: pgettext_lazy("name of a run", "%(game)s daily"),
    Mode.PRACTICE: pgettext_lazy("name of a run", "%(game)s practice"),
    Mode.ARCHIVE: pgettext_lazy("name of a run", "%(game)s archive"),
    Mode.RACE: pgettext_lazy("name of a run", "%(game)s race"),
    Mode.GHOST: pgettext_lazy("name of a run", "%(game)s ghost"),
    Mode.TEST: pgettext_lazy("name of a run", "%(game)s test"),
    Mode.CHECK: pgettext_lazy("name of a run", "%(game)s check"),
    Mode.TRAINING: pgettext_lazy("name of a run", "%(game)s training"),
    Mode.EVENT: pgettext_lazy("name of a run", "%(game)s event"),
}


class Verdict(models.TextChoices):
    NONE = "", "not questioned"
    HELD = "held", pgettext_lazy("verdict on a run", "Held")
    CLEARED = "cleared", pgettext_lazy("verdict on a run", "Cleared")
    REMOVED = "removed", pgettext_lazy("verdict on a run", "Removed")


def new_run_id() -> str:
    return secrets.token_hex(10)


class RunQuerySet(models.QuerySet["Run"]):
    def open(self) -> Self:
        return self.filter(ended_at=None)

    def eligible(self) -> Self:
        """The one rule for the leaderboards, but for its demand of an account and no voiding."""
        seen_early = SetAccess.objects.filter(
            player=OuterRef("player"),
            puzzle_set=OuterRef("puzzle_set"),
            at__lte=OuterRef("ended_at"),
        )
        return self.filter(
            ~Exists(seen_early),
            counting=True,
            phase=Phase.FINISHED,
            verdict__in=[Verdict.NONE, Verdict.CLEARED],
            player__is_banned=False,
        )

    def rankable(self) -> Self:
        """The dailies that rank, or that would if their player had an account."""
        return self.eligible().filter(day__is_void=False)

    def rankable_in_events(self) -> Self:
        return self.eligible().filter(event__is_void=False)

    def ranked(self) -> Self:
        """The dailies that are on the public leaderboards."""
        return self.rankable().filter(player__is_guest=False, player__is_private=False)


class Run(models.Model):
    """One player's go at a set. The log is the truth; the columns after it repeat its fold."""

    id = models.CharField(primary_key=True, max_length=20, default=new_run_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs", db_index=False)
    game = models.CharField(max_length=20)
    mode = models.CharField(max_length=10, choices=Mode)
    puzzle_set = models.ForeignKey(PuzzleSet, models.PROTECT, related_name="runs")
    offset = models.PositiveSmallIntegerField(default=0)
    day = models.ForeignKey(
        Day, models.PROTECT, null=True, blank=True, related_name="runs", db_index=False
    )
    event = models.ForeignKey(
        Event, models.PROTECT, null=True, blank=True, related_name="runs", db_index=False
    )
    race = models.ForeignKey(
        "games.Race", models.PROTECT, null=True, blank=True, related_name="runs", db_index=False
    )
    begins_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True, blank=True)

    clock_percent = models.PositiveSmallIntegerField(
        default=USUAL_CLOCK, db_default=USUAL_CLOCK, help_text="Of the usual time. 0 is no clock."
    )

    counting = models.BooleanField(
        default=False, help_text="The player's one run of its daily or event."
    )
    fresh = models.BooleanField(
        default=False, help_text="A first go at a whole generated set, which counts for Best."
    )
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True, default=Verdict.NONE)
    verdict_reason = models.TextField(blank=True)
    browser = models.UUIDField(
        null=True, blank=True, help_text="The cookie of the browser that began a counting run."
    )

    # Advancing the epoch fences off the socket that held the run: its next write fails.
    epoch = models.PositiveIntegerField(default=0)
    holder = models.CharField(max_length=16, blank=True, help_text="The socket's credential.")
    client = models.CharField(
        max_length=32, blank=True, help_text="What the socket's client calls itself."
    )
    anchor = models.CharField(
        max_length=60, blank=True, help_text="Ties the log to the server's clocks."
    )

    log_version = models.PositiveSmallIntegerField(default=logs.LOG_VERSION)
    log = models.TextField(blank=True)
    seq = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=10, default=Phase.READY.value)
    number = models.PositiveSmallIntegerField(default=0)
    score = models.IntegerField(default=0)
    lives = models.PositiveSmallIntegerField(null=True, blank=True)
    time_ms = models.BigIntegerField(default=0)
    solved = models.PositiveSmallIntegerField(default=0)
    played = models.PositiveSmallIntegerField(default=0)
    due_ms = models.BigIntegerField(null=True, blank=True, help_text="Its next timeout or close.")
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = RunQuerySet.as_manager()

    _replayed: tuple[str, list[PlayedPuzzle]] | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"], condition=Q(counting=True), name="one_counting_run_a_day"
            ),
            models.UniqueConstraint(
                fields=["player", "event"],
                condition=Q(counting=True, event__isnull=False),
                name="one_counting_run_an_event",
            ),
        ]
        # A move within a puzzle seldom changes an indexed column, which keeps its write cheap.
        indexes = [
            models.Index(fields=["player", "game", "begins_at"], name="runs_of_a_player"),
            models.Index(
                fields=["player", "game", "mode"],
                condition=Q(ended_at=None),
                name="open_runs_by_player",
            ),
            models.Index(
                fields=["player", "game", "phase", "score"],
                condition=Q(fresh=True, ended_at__isnull=False),
                name="fresh_runs_by_score",
            ),
            models.Index(
                fields=["mode", "ended_at"], condition=Q(ended_at__isnull=False), name="ended_runs"
            ),
            models.Index(
                fields=["verdict", "ended_at"],
                condition=Q(verdict="cleared") | Q(verdict="removed"),
                name="judged_runs",
            ),
            models.Index(fields=["day", "id"], name="runs_of_a_day"),
            models.Index(fields=["day", "due_ms"], condition=Q(ended_at=None), name="open_runs"),
            models.Index(fields=["verdict"], condition=Q(verdict="held"), name="held_runs"),
            models.Index(
                fields=["event", "id"], condition=Q(event__isnull=False), name="runs_of_an_event"
            ),
            models.Index(fields=["race"], condition=Q(race__isnull=False), name="runs_of_a_race"),
            models.Index(
                fields=["browser", "puzzle_set"],
                condition=Q(browser__isnull=False),
                name="runs_of_a_browser",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.mode} run {self.id}"

    @property
    def rules(self) -> Rules:
        rules = rules_for(self.game)
        if self.mode == Mode.TRAINING:
            return rules.in_training
        return rules.with_clock(self.clock_percent)

    @property
    def label(self) -> str:
        """Such as "Tower practice"."""
        return _RUN_LABELS[Mode(self.mode)] % {"game": self.rules.label}

    @property
    def verdict_text(self) -> str:
        """The verdict's reason for a reader: the site's in their language, a judge's as typed."""
        return in_words(self.verdict_reason)

    @property
    def contest(self) -> Day | Event | None:
        """The daily or the event whose set it plays, whether it counts or comes later."""
        return self.day or self.event

    def course(self) -> Course:
        return Course(
            rules=self.rules,
            puzzles=self.puzzle_set.puzzles,
            begins_at=to_ms(self.begins_at),
            closes_at=to_ms(self.closes_at) if self.closes_at else None,
            offset=self.offset,
        )

    def events(self) -> list[logs.Event]:
        return logs.unpack(self.log, since=to_ms(self.begins_at))

    def played_puzzles(self) -> list[PlayedPuzzle]:
        """Worked out once for as long as the log stands, as several features read an ended run."""
        if self._replayed is None or self._replayed[0] != self.log:
            self._replayed = (self.log, history.played_puzzles(self.course(), self.events()))
        return list(self._replayed[1])

    def live(self) -> LiveRun:
        return LiveRun(self.id, self.epoch, self.course(), self.events())


class Attendance(models.Model):
    """The days on which a player has ended a game's daily, so that a streak reads one row.

    It only repeats their runs. While there is none, the runs are read instead.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances", db_index=False)
    game = models.CharField(max_length=20)
    first = models.DateField()
    marks = models.TextField(help_text="A digit a day from the first: 1 if they played, else 0.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_attendance")]

    def __str__(self) -> str:
        return f"{self.game} days of player {self.player_id}"
