from datetime import date, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from games.accounts.models import Player

NAME_LENGTH = 40


class Device(models.Model):
    """A browser in which an account has signed in. Django cannot find sessions by their player."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="device")
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    browser = models.CharField(max_length=NAME_LENGTH, blank=True)
    system = models.CharField(max_length=NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"Device {self.pk}"

    @property
    def last_day(self) -> date:
        """Its last day of use. Each such day renews the session, so this needs no column."""
        age = timedelta(seconds=settings.SESSION_COOKIE_AGE)
        return timezone.localdate(self.session.expire_date - age)
