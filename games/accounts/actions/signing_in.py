"""The last step of every sign-in on a page, whatever showed who it is."""

from django.contrib.auth import login, logout
from django.http import HttpRequest

from games.accounts.actions.passwords import require_unbanned
from games.accounts.actions.players import merge_guest
from games.accounts.models import Player
from games.accounts.queries.callers import visitor


def sign_in(request: HttpRequest, player: Player, *, leave_runs: bool = False) -> None:
    """Give the browser to the player, and with it the guest who was playing there."""
    require_unbanned(player)
    if not leave_runs:
        merge_guest(visitor(request), player)
    logout(request)  # Whoever was here before loses their sockets with their session.
    login(request, player)
