"""Asks a page's visitor for their second factor wherever it is needed."""

from typing import Any

from allauth.account.authentication import get_authentication_records
from django.contrib.auth import get_user
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.factors.queries import require_factor_if_guarded
from games.staff.rights import FactorNeededError
from games.web.middleware import GetResponse

# With these, someone who has only the password could lock the owner out, or erase the account.
# The download holds what staff have decided, and the puzzles of their test plays.
GUARDED_ROUTES = frozenset(
    {
        *("rename", "change-password", "change-email", "delete-account", "download-data"),
        *("providers", "link-provider", "unlink-provider"),
    }
)


class SecondFactor:
    """It must come after `RefusalPages`, which would show the refusal instead of asking."""

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Still lazy, since an answer that has read the session cannot be cached.
        request.user = SimpleLazyObject(lambda: _with_proofs(request))  # type: ignore[assignment]
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.view_name in GUARDED_ROUTES and (player := visitor(request)):
            try:
                require_factor_if_guarded(player)
            except FactorNeededError as error:
                return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, FactorNeededError):
            return redirect_to_login(request.get_full_path(), "second-factor")
        return None


def _with_proofs(request: HttpRequest) -> object:
    user = get_user(request)
    if isinstance(user, Player):
        user.proofs = get_authentication_records(request, user)
    return user
