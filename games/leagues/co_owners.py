"""Naming co-owners. They do all that the owner does, but choose co-owners and delete the league."""

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.errors import ConflictError, NotFoundError
from games.infra.language import isolate
from games.leagues.actions import lock_league
from games.leagues.models import League, Membership
from games.leagues.queries import first_in_line, is_from_roster, owner_of, require_the_owner


@transaction.atomic
def name_co_owner(league: League, member: Player | None, by: Player) -> Membership:
    Player.objects.lock(by.pk)  # Or their deletion could miss the row that names them.
    lock_league(league)
    require_the_owner(league, by, "name_co_owners")
    membership = _membership_below_the_owner(league, member)
    if is_from_roster(membership.player):
        raise ConflictError(
            _("An account from a roster cannot be a co-owner, because it never inherits a league."),
            "roster_account",
        )
    # An owner who inherited as a plain member must stay ahead of those whom they name, and
    # behind a banned owner for whom they only stand in.
    for owner in (first_in_line(league), by):
        _promote(league, owner, named_by=None)
    _promote(league, membership.player, named_by=by)
    return membership


@transaction.atomic
def unname_co_owner(league: League, member: Player | None, by: Player) -> Membership:
    """The owner may un-name any co-owner, and a co-owner may step down."""
    lock_league(league)
    if member != by:
        require_the_owner(league, by, "choose_co_owners")
    membership = _membership_below_the_owner(league, member)
    membership.is_co_owner, membership.seniority, membership.named_by = False, None, None
    membership.save(update_fields=["is_co_owner", "seniority", "named_by"])
    return membership


def _membership_below_the_owner(league: League, member: Player | None) -> Membership:
    membership = league.memberships.filter(player=member, player__is_banned=False).first()
    if membership is None:
        raise NotFoundError(_("Nobody of that name is in this league."))
    if membership.player == owner_of(league):
        name = isolate(membership.shown_name)
        raise ConflictError(_("%(player)s is the league's owner.") % {"player": name}, "is_owner")
    return membership


def _promote(league: League, player: Player, named_by: Player | None) -> None:
    last = league.memberships.aggregate(last=Max("seniority", default=-1))["last"]
    plain = league.memberships.filter(player=player, is_co_owner=False)
    plain.update(is_co_owner=True, seniority=last + 1, named_by=named_by)
