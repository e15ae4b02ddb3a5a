from django.db import models


class Census(models.Model):
    """The one row that keeps the site's figures. They are counts by day, and name nobody."""

    counts = models.JSONField(default=list)
    as_of = models.DateTimeField(null=True, blank=True, help_text="When their count began.")
    fresh_until = models.DateTimeField(null=True, blank=True)

    # A large site is counted in many steps, and its old figures show meanwhile.
    next_counts = models.JSONField(default=list)
    next_as_of = models.DateTimeField(null=True, blank=True)
    last_counted = models.BigIntegerField(default=0, help_text="The id of a player.")

    class Meta:
        default_permissions = ("view",)
        verbose_name = verbose_name_plural = "figures"

    def __str__(self) -> str:
        return f"Figures as of {self.as_of}"
