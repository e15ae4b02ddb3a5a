from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.models import TITLE_LENGTH, Day, Event
from games.infra.language import isolate

COPY_ENDING = " (copy)"
"""A copy's title is stored with this ending, and shown with it in the reader's language."""


class Draft(models.Model):
    """A set as curators or a league's owners keep it. Whatever plays it plays a copy."""

    game = models.CharField(max_length=20)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    league = models.ForeignKey(
        "games.League",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="drafts",
        help_text="Whose owners keep it. Empty for the site's curators.",
    )
    puzzles = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0, help_text="Stops an edit from a stale page.")
    changes = models.JSONField(default=list, help_text="What each of the latest revisions did.")
    updated_at = models.DateTimeField("last edited", auto_now=True)

    class Meta:
        verbose_name = "set"

    def __str__(self) -> str:
        if not self.title:
            return _("Untitled set %(number)s") % {"number": self.pk}
        if self.title.endswith(COPY_ENDING):
            original = isolate(self.title.removesuffix(COPY_ENDING))
            # Translators: The name of a duplicate of a set.
            return _("%(title)s (copy)") % {"title": original}
        return self.title

    def get_absolute_url(self) -> str:
        if self.league_id:
            return reverse("league-set", args=[self.league_id, self.pk])
        return reverse("admin:set", args=[self.pk])

    @property
    def english_name(self) -> str:
        """For what is stored, or is the same for every reader."""
        return self.title or f"Untitled set {self.pk}"

    def days(self) -> models.QuerySet["Day"]:
        return Day.objects.filter(puzzle_set__draft=self).order_by("date")

    def events(self) -> models.QuerySet["Event"]:
        """Those made of it, the latest first. Each has a copy, which no edit here reaches."""
        return Event.objects.filter(puzzle_set__draft=self).order_by("-opens_at")


class StaffPreview(models.Model):
    """Secret puzzles that someone was shown, which finds the contests that they turn up in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="looks", verbose_name="who")
    game = models.CharField(max_length=20)
    subject = models.CharField("what", max_length=120)
    draft = models.ForeignKey(Draft, models.SET_NULL, null=True, blank=True, related_name="looks")
    league = models.ForeignKey(
        "games.League",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="previews",
        help_text="Among whose sets they were seen. Only those with none are the staff's log.",
    )
    pars = models.JSONField(default=dict, help_text="The par of each puzzle, by its fingerprint.")
    first_at = models.DateTimeField("first", default=timezone.now)
    last_at = models.DateTimeField("last", default=timezone.now)

    class Meta:
        # The table, the permissions and the related names keep the model's released name.
        db_table = "games_look"
        default_permissions = ()
        permissions = [
            (f"{verb}_look", f"Can {verb} staff preview")
            for verb in ("add", "change", "delete", "view")
        ]

    def __str__(self) -> str:
        return f"{self.player} saw {self.subject}"
