"""What allauth's page for confirming a password asks of this site. allauth signs nobody in here."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from games.accounts.models import Player


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_safe_url(self, url: str) -> bool:
        """allauth would also follow `next` to any of the site's other host names."""
        request = self.request
        return url_has_allowed_host_and_scheme(url, request.get_host(), request.is_secure())

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, Any]]:
        """One page offers all of an account's ways."""
        return [{"id": "reauthenticate", "url": reverse("account_reauthenticate")}]
