from django.db import models
from django.utils import timezone

DEFAULT_NAME = "Fewest"
LONGEST_NAME = 40
LONGEST_CONTACT = 254
LONGEST_ANNOUNCEMENT = 300


class SignUp(models.TextChoices):
    OPEN = "open", "Open"
    INVITATION = "invitation", "By invitation"
    CLOSED = "closed", "Closed"


class SiteSettings(models.Model):
    """What every page needs of the host's choices. A site has one row, or none until it is set."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=LONGEST_NAME, default=DEFAULT_NAME)
    contact = models.CharField(
        max_length=LONGEST_CONTACT, blank=True, help_text="An e-mail address or a web address."
    )
    logo_digest = models.CharField(max_length=16, blank=True, help_text="Empty for the default.")
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    announcement = models.CharField(max_length=LONGEST_ANNOUNCEMENT, blank=True)
    announcement_ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_announcing(self) -> bool:
        ends_at = self.announcement_ends_at
        return bool(self.announcement) and (ends_at is None or timezone.now() < ends_at)
