"""Each process's copy of the site's settings, so that a page needs no query for them."""

import time

from django.db import InterfaceError, OperationalError

from games.infra.notifications import hub
from games.site.models import SiteSettings

TOPIC = "site-settings"

# A worker hears no notifications. A web process does, and reads again only in case it missed one.
KEPT_SECONDS = 3
KEPT_SECONDS_WHILE_NOTIFIED = 60


class KeptSettings:
    def __init__(self) -> None:
        self.last_known = SiteSettings()
        """For pages that must not touch the database."""
        self.kept_seconds = KEPT_SECONDS
        self._fresh_until = 0.0
        self._changes = 0

    def get(self) -> SiteSettings:
        if time.monotonic() >= self._fresh_until:
            try:
                self._read()
            except (InterfaceError, OperationalError):
                # The old copy serves, and the next callers do not each wait to learn the same.
                self._fresh_until = time.monotonic() + KEPT_SECONDS
        return self.last_known

    def keep(self, settings: SiteSettings) -> None:
        self.last_known = settings
        self._fresh_until = time.monotonic() + self.kept_seconds

    def expire(self) -> None:
        self._changes += 1
        self._fresh_until = 0.0

    def follow_changes(self) -> None:
        """Call on a web process's event loop."""
        hub.subscribe(TOPIC, self.expire)
        self.kept_seconds = KEPT_SECONDS_WHILE_NOTIFIED

    def _read(self) -> None:
        changes = self._changes
        self.keep(SiteSettings.objects.first() or SiteSettings())
        if changes != self._changes:  # What was read may be from before that change.
            self.expire()


kept_settings = KeptSettings()
