"""Making, joining and running leagues."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.errors import ConflictError, NotAllowedError, NotFoundError
from games.infra.language import isolate
from games.infra.text import clean_title
from games.leagues.models import MAX_LEAGUES, MAX_MEMBERS, MAX_NAME_LENGTH, League, new_invite
from games.leagues.queries import (
    IN_LINE,
    deleting_version,
    is_owner,
    is_run_by_staff,
    leaving_version,
    members_of,
    owner_and_heir,
    owner_of,
    require_the_owner,
)
from games.web.versions import require_unchanged
from games.words.queries import require_fit_title


@transaction.atomic
def create_league(owner: Player, name: str) -> League:
    if owner.signs_in_by_card:
        raise NotAllowedError(
            _("Choose a password of your own before you start a league."), "card_account"
        )
    name = _clean_name(name)
    require_fit_title(name, "bad_name", is_staff=owner.is_staff)
    league = League.objects.create(name=name)
    join_league(league, owner)
    league.memberships.update(is_co_owner=True, seniority=0)
    return league


@transaction.atomic
def join_league(league: League, player: Player) -> bool:
    """Add the player, with no wait for approval. False if they were a member already."""
    Player.objects.lock(player.pk)
    lock_league(league)
    if league.memberships.filter(player=player).exists():
        return False
    require_admissible(league, player)
    league.memberships.create(player=player)
    league.requests.filter(player=player).delete()
    return True


def require_admissible(league: League, player: Player) -> None:
    """Refuse one who could not become a member now. The caller has locked both."""
    if player.is_guest:
        raise NotAllowedError(_("Leagues list players by name, so sign up first."), "guest")
    if removal := league.removals.filter(player=player).first():
        if removal.was_declined:
            message = _(
                "The owner declined your request to join this league. Ask them to let you in."
            )
        else:
            message = _("The owner removed you from this league. Ask them to let you in.")
        raise NotAllowedError(message, "removed")
    # A newcomer would otherwise become the owner of a class, and read its pupils' names.
    if owner_of(league) is None and members_of(league):
        raise ConflictError(_("This league has no owner just now, so nobody can join."), "no_owner")
    if league.memberships.count() >= MAX_MEMBERS:
        message = ngettext(
            "This league is full, with %(count)s member.",
            "This league is full, with %(count)s members.",
            MAX_MEMBERS,
        )
        raise ConflictError(message % {"count": MAX_MEMBERS}, "league_full")
    if player.memberships.count() >= MAX_LEAGUES:
        message = ngettext(
            "A player can be in %(count)s league at most.",
            "A player can be in %(count)s leagues at most.",
            MAX_LEAGUES,
        )
        raise ConflictError(message % {"count": MAX_LEAGUES}, "too_many_leagues")


def remove_member(league: League, name: str, by: Player) -> None:
    """Anyone may leave, and an owner may remove others. This takes the member's name."""
    member = Player.objects.named(name).first()
    if member == by:
        leave_league(league, by)
    else:
        remove_player(league, member, by)


@transaction.atomic
def remove_player(league: League, member: Player | None, by: Player) -> Player:
    """As an owner, put someone else out and stop the invitation admitting them. Returns them."""
    if member:
        Player.objects.lock(member.pk)  # Or their deletion could miss the new row.
    lock_league(league)
    membership = league.memberships.filter(player=member).first()
    if membership is None:
        raise NotFoundError(_("Nobody of that name is in this league."))
    if not is_owner(league, by):
        raise NotAllowedError(_("Only the league's owner or a co-owner can remove someone else."))
    if owner_of(league) == member:
        raise NotAllowedError(_("Nobody can remove the league's owner."))
    if membership.is_co_owner:
        require_the_owner(league, by, "remove_co_owner")
    membership.delete()
    league.removals.get_or_create(player=member, defaults={"listed_name": membership.listed_name})
    return membership.player


@transaction.atomic
def let_back_in(league: League, player: Player | None) -> None:
    """Make the invitation admit a removed player again. Whether they join is up to them.

    A pupil who still signs in by card was put in the league by its roster, and is put back.
    """
    if player:
        Player.objects.lock(player.pk)
    lock_league(league)
    removal = league.removals.filter(player=player).first()
    if removal is None:
        raise NotFoundError(_("Nobody of that name is kept out of this league."))
    removal.delete()
    if removal.listed_name and removal.player.signs_in_by_card:
        join_league(league, removal.player)
        league.memberships.filter(player=player).update(listed_name=removal.listed_name)


@transaction.atomic
def leave_league(league: League, player: Player, seen: str | None = None) -> None:
    """The last to go ends the league. `seen` is the `leaving_version` that their page had."""
    lock_league(league)
    membership, line = league.memberships.filter(player=player).first(), owner_and_heir(league)
    if membership is None:
        raise NotFoundError(_("You are not in this league."))
    if membership.listed_name and player.signs_in_by_card:
        raise NotAllowedError(
            _("Choose a password of your own before you leave your class."), "card_account"
        )
    if line == [player] and members_of(league) != [player]:
        raise ConflictError(
            _(
                "Only accounts from a roster would be left, and they cannot own a league."
                " Name a co-owner first, or delete the league."
            ),
            "no_heir",
        )
    require_unchanged(seen, leaving_version(player, line), _leaving_now(player, line))
    membership.delete()
    _delete_if_nobody_in_line(league)


@transaction.atomic
def leave_all_leagues(player: Player) -> None:
    for league in League.objects.filter(memberships__player=player).order_by("pk"):
        League.objects.select_for_update().filter(pk=league.pk).first()
        league.memberships.filter(player=player).delete()
        _delete_if_nobody_in_line(league)


@transaction.atomic
def rename_league(league: League, name: str, seen: str | None = None) -> None:
    """`seen` is the name that the owner's page showed."""
    name, current = _clean_name(name), lock_league(league).name
    if name != current:
        change = _("The league has been renamed “%(league)s” meanwhile.")
        require_unchanged(seen, current, change % {"league": isolate(current)})
        require_fit_title(name, "bad_name", is_staff=is_run_by_staff(league))
    league.name = name
    League.objects.filter(pk=league.pk).update(name=name)


@transaction.atomic
def replace_invite(league: League, seen: str | None = None) -> None:
    """The new invitation admits whoever is given it. `seen` is the one that the page showed."""
    require_unchanged(seen, lock_league(league).invite, _("That link has been replaced already."))
    league.invite = new_invite()
    League.objects.filter(pk=league.pk).update(invite=league.invite)
    league.removals.all().delete()


@transaction.atomic
def delete_league(league: League, seen: str | None = None, by: Player | None = None) -> None:
    """`seen` is the `deleting_version` that was confirmed, `by` one who must be the owner."""
    current, members = lock_league(league), members_of(league)
    if by:
        require_the_owner(league, by, "delete")
    change = ngettext(
        "The league has changed: it is now “%(league)s”, with %(count)s member.",
        "The league has changed: it is now “%(league)s”, with %(count)s members.",
        len(members),
    ) % {"league": isolate(current.name), "count": len(members)}
    require_unchanged(seen, deleting_version(current, members), change)
    league.delete()


def lock_league(league: League) -> League:
    """The league as it is now."""
    if current := League.objects.select_for_update().filter(pk=league.pk).first():
        return current
    raise NotFoundError(_("This league has just been deleted."))


def _leaving_now(player: Player, members: list[Player]) -> str:
    if members == [player]:
        return _("You are now the only member, so leaving would end the league.")
    if members[:1] == [player]:
        heir = isolate(members[1].name)
        return _("If you leave now, %(player)s becomes the owner.") % {"player": heir}
    name = isolate(player.name)
    return _("You are now here as %(player)s, a member of the league.") % {"player": name}


def _delete_if_nobody_in_line(league: League) -> None:
    """A banned member keeps it alive, because the ban may be lifted."""
    if not league.memberships.filter(IN_LINE).exists():
        League.objects.filter(pk=league.pk).delete()


def _clean_name(name: str) -> str:
    return clean_title(name, MAX_NAME_LENGTH, _("A league's name"), "bad_name")
