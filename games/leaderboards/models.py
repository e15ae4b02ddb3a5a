"""The leaderboards, all derived from ranked runs. Only `games.leaderboards.actions` writes them."""

import secrets

from django.db import models

from games.accounts.models import Player
from games.runs.models import Run


def new_stamp() -> int:
    return secrets.randbits(63)


class Entry(models.Model):
    """A player's row on one leaderboard."""

    pk = models.CompositePrimaryKey("player", "board")
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="entries", db_index=False)
    board = models.CharField(max_length=32, help_text="Such as tower/2026-12-25 or die/best.")
    sort_key = models.BigIntegerField()
    points = models.IntegerField()
    time_ms = models.BigIntegerField()
    score = models.IntegerField(null=True, blank=True)
    # Entries leave only by a refresh, which keeps the counts right, so nothing cascades to them.
    run = models.ForeignKey(
        Run,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )

    class Meta:
        verbose_name_plural = "entries"
        default_permissions = ()
        indexes = [models.Index(fields=["board", "sort_key", "player"], name="board_order")]

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.board}"


class ScoreCount(models.Model):
    """How many rows of a leaderboard have one score, so that a rank need not count them all.

    The score is stored as its merit, which is negated in a game where lower is better.
    """

    pk = models.CompositePrimaryKey("board", "merit")
    board = models.CharField(max_length=32)
    merit = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        db_table = "games_tally"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.players} with merit {self.merit} on {self.board}"


class BoardVersion(models.Model):
    """A leaderboard's size, and a stamp that names its present contents.

    Stamps are random and not counted, so an index built from another database, or from this one
    before a backup was restored, can never pass for current.
    """

    board = models.CharField(primary_key=True, max_length=32)
    size = models.IntegerField(default=0)
    stamp = models.BigIntegerField(default=new_stamp)

    class Meta:
        db_table = "games_ledger"
        default_permissions = ()

    def __str__(self) -> str:
        return self.board


class Change(models.Model):
    """One row's move, which took its leaderboard from one stamp to the next.

    The rank index catches up by replaying these. Only the latest are kept.
    """

    board = models.CharField(max_length=32)
    from_stamp = models.BigIntegerField(db_index=True)
    to_stamp = models.BigIntegerField()
    player_id = models.BigIntegerField()
    old_key = models.BigIntegerField(null=True, blank=True)
    new_key = models.BigIntegerField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.player_id} moved on {self.board}"


class FormWindow(models.Model):
    """The date as of which every row of a game's form leaderboard was last right."""

    game = models.CharField(primary_key=True, max_length=20)
    last = models.DateField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game} form until {self.last}"
