"""What a visitor who may not see an event gets. It is the same whether or not there is one."""

from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from frontend.leagues.access import View
from games.accounts.queries.callers import visitor
from games.errors import NotFoundError


def or_sign_in(view: View) -> View:
    """A link to homework often opens in a browser where its pupil is not signed in."""

    @wraps(view)
    def guarded(request: HttpRequest, event_id: str) -> HttpResponse:
        try:
            return view(request, event_id)
        except NotFoundError:
            player = visitor(request)
            if player and not player.is_guest:
                raise
            messages.info(request, "A league’s event opens only for its members. Sign in to go on.")
            return redirect_to_login(reverse("event", args=[event_id]))

    return guarded
