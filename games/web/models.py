from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has been sent, and its answer. The form itself is kept only as a digest."""

    digest = models.CharField(max_length=64, unique=True)
    browser = models.CharField(
        max_length=64, db_index=True, help_text="A digest of the cookies that came with it."
    )
    browser_after = models.CharField(
        max_length=64, blank=True, help_text="The same digest, once the answer has arrived."
    )
    location = models.TextField(blank=True, help_text="Empty until it has been answered.")
    cookies = models.JSONField(default=list, help_text="The answer's Set-Cookie headers.")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Submission {self.pk}"
