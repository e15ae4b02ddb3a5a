from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from frontend.leagues.access import View
from games.accounts.queries.callers import visitor
from games.errors import NotFoundError


def sign_in_if_unseen(view: View) -> View:
    """A visitor with no account is asked to sign in, whether or not the thing exists."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return view(request, **arguments)
        except NotFoundError:
            if (player := visitor(request)) and not player.is_guest:
                raise
        messages.info(request, _("A league’s pages open only for its members. Sign in to go on."))
        return redirect_to_login(request.get_full_path())

    return guarded
