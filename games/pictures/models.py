from django.db import models
from django.utils import timezone

from games.accounts.models import Player


class Picture(models.Model):
    """A drawing that was asked for. It can be drawn again, so any row may be deleted at will."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="pictures", db_index=False)
    digest = models.CharField(max_length=64, help_text="Of its SVG.")
    svg = models.TextField(blank=True, help_text="Emptied once it is drawn.")
    png = models.BinaryField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "digest"], name="drawn_once")]
        indexes = [
            models.Index(
                fields=["created_at"], condition=models.Q(png=None), name="pictures_to_draw"
            )
        ]

    def __str__(self) -> str:
        return f"Picture {self.digest[:12]}"
