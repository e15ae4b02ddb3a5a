"""What people who are not in a league get. It is the same whether or not the league exists."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.errors import NotFoundError

View: TypeAlias = Callable[..., HttpResponse]


def signed_in(view: View) -> View:
    """Send a stranger or a guest to sign in, and then back."""

    @wraps(view)
    def guarded(request: HttpRequest, league_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        player = visitor(request)
        if player and not player.is_guest:
            return view(request, league_id, *args, **kwargs)
        messages.info(request, _("Only its members can open a league. Sign in to go on."))
        return redirect_to_login(request.get_full_path())

    return guarded


def league_button(view: View) -> View:
    """A button can outlive its league, or its player's place in it. It then leads to their list."""

    @signed_in
    @wraps(view)
    def guarded(request: HttpRequest, league_id: str, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, league_id, **kwargs)
        except NotFoundError:
            messages.info(request, _("That league is deleted, or you are no longer in it."))
            return redirect("leagues")

    return guarded


def account_of(request: HttpRequest) -> Player:
    """The player in a view that is `signed_in`."""
    assert isinstance(request.user, Player)
    return request.user


def chosen_ids(request: HttpRequest) -> list[int]:
    """The ids of the players whom a form names."""
    given = request.POST.getlist("player")
    return [int(each) for each in given if re.fullmatch("[0-9]{1,18}", each)]
