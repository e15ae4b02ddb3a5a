"""Where django-allauth meets this site's guests, bans and limits."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from games.accounts.actions.passwords import require_unbanned
from games.accounts.actions.signing_in import sign_in
from games.accounts.models import Player
from games.accounts.proofs import has_recent_proof


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_login_stages(self) -> list[str]:
        """None: an address is optional, and a second factor guards the admin, not signing in."""
        return []

    def pre_login(self, request: HttpRequest, user: Player, **_: Any) -> None:
        require_unbanned(user)

    def login(self, request: HttpRequest, user: Player) -> None:
        sign_in(request, user, leave_runs=bool(request.POST.get("leave_runs")))

    def is_safe_url(self, url: str) -> bool:
        """allauth would also follow `next` to any of the site's other host names."""
        request = self.request
        return url_has_allowed_host_and_scheme(url, request.get_host(), request.is_secure())

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """The site's own views say what has happened."""

    def is_reauthentication_required(self, **_: Any) -> bool:
        return not has_recent_proof(self.request)

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, Any]]:
        """One page offers all of an account's ways."""
        return [{"id": "reauthenticate", "url": reverse("account_reauthenticate")}]
