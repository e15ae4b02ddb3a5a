from django.db import models

from games.runs.models import Run


class Outcomes(models.Model):
    """How each puzzle of a finished run went, so that a field's figures replay no run."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="outcomes")
    words = models.TextField(
        help_text="A word a puzzle: p (in par) or s (solved) with its milliseconds, or l (lost)."
    )

    class Meta:
        default_permissions = ()
        verbose_name_plural = "outcomes"

    def __str__(self) -> str:
        return f"Outcomes of run {self.run_id}"
