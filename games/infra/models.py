from django.db import models
from django.utils import timezone


class Job(models.Model):
    """A call that is to be made after a commit. The row is deleted once the call has succeeded."""

    name = models.CharField(max_length=100)
    arguments = models.JSONField(default=list)
    run_at = models.DateTimeField(default=timezone.now, db_index=True, help_text="Its next try.")
    scheduled_at = models.DateTimeField(default=timezone.now, help_text="When that was decided.")
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Job {self.pk} ({self.name})"
