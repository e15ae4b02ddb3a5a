"""Requests to join, in a league whose owners approve each newcomer."""

from enum import Enum, auto

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.errors import ConflictError, NotFoundError
from games.leagues.actions import join_league, lock_league, require_admissible
from games.leagues.models import MAX_LEAGUES, MAX_REQUESTS, League
from games.leagues.queries import is_league_id


class Admission(Enum):
    JOINED = auto()
    WAS_MEMBER = auto()
    WAITING = auto()


def set_approval(league: League, is_on: bool) -> None:
    """Turning it off admits nobody: those who wait can be approved, or open the link again."""
    league.approves_joins = is_on
    League.objects.filter(pk=league.pk).update(approves_joins=is_on)


@transaction.atomic
def accept_invitation(league: League, player: Player) -> Admission:
    Player.objects.lock(player.pk)
    if not lock_league(league).approves_joins or league.memberships.filter(player=player).exists():
        return Admission.JOINED if join_league(league, player) else Admission.WAS_MEMBER
    if not league.requests.filter(player=player).exists():
        require_admissible(league, player)
        _require_room_to_wait(league, player)
        league.requests.create(player=player)
    return Admission.WAITING


@transaction.atomic
def approve(league: League, player: Player | None) -> None:
    join_league(league, _take_request(league, player))


@transaction.atomic
def decline(league: League, player: Player | None) -> None:
    """They are kept out as a removed member is, so that they cannot ask again and again."""
    league.removals.create(player=_take_request(league, player), was_declined=True)


def withdraw(league_id: str, player: Player) -> None:
    """It takes an id, because one who waits cannot look the league up."""
    if not (
        is_league_id(league_id) and player.league_requests.filter(league=league_id).delete()[0]
    ):
        raise NotFoundError(_("You are not waiting to join such a league."))


def _take_request(league: League, player: Player | None) -> Player:
    player = player and Player.objects.lock(player.pk)
    lock_league(league)
    if player is None or player.is_banned or not league.requests.filter(player=player).delete()[0]:
        raise NotFoundError(_("Nobody of that name is waiting to join this league."))
    return player


def _require_room_to_wait(league: League, player: Player) -> None:
    if league.requests.filter(player__is_banned=False).count() >= MAX_REQUESTS:
        message = ngettext(
            "%(count)s player is waiting to join this league. Ask its owner to answer.",
            "%(count)s players are waiting to join this league. Ask its owner to answer.",
            MAX_REQUESTS,
        )
        raise ConflictError(message % {"count": MAX_REQUESTS}, "too_many_requests")
    if player.league_requests.count() >= MAX_LEAGUES:
        message = ngettext(
            "You can wait for %(count)s league at most. Withdraw a request first.",
            "You can wait for %(count)s leagues at most. Withdraw a request first.",
            MAX_LEAGUES,
        )
        raise ConflictError(message % {"count": MAX_LEAGUES}, "too_many_requests")
