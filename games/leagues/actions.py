"""Making, joining and running leagues."""

from django.db import transaction
from django.template.defaultfilters import pluralize

from games.accounts.models import Player
from games.errors import ConflictError, NotAllowedError, NotFoundError
from games.infra.text import clean_title
from games.leagues.models import MAX_LEAGUES, MAX_MEMBERS, MAX_NAME_LENGTH, League, new_invite
from games.leagues.queries import (
    deleting_version,
    is_kept_out,
    leaving_version,
    members_of,
    owner_of,
)
from games.web.versions import require_unchanged


@transaction.atomic
def create_league(owner: Player, name: str) -> League:
    league = League.objects.create(name=_clean_name(name))
    join_league(league, owner)
    return league


@transaction.atomic
def join_league(league: League, player: Player) -> bool:
    """Add the player. False if they were a member already."""
    if player.is_guest:
        raise NotAllowedError("Leagues list players by name, so sign up first.", "guest")
    Player.objects.lock(player.pk)
    _lock(league)
    if league.memberships.filter(player=player).exists():
        return False
    if is_kept_out(league, player):
        raise NotAllowedError(
            "The owner removed you from this league. Ask them to let you back in.", "removed"
        )
    if league.memberships.count() >= MAX_MEMBERS:
        raise ConflictError(f"This league is full, with {MAX_MEMBERS} members.", "league_full")
    if player.memberships.count() >= MAX_LEAGUES:
        raise ConflictError(f"You can be in {MAX_LEAGUES} leagues at most.", "too_many_leagues")
    league.memberships.create(player=player)
    return True


def remove_member(league: League, name: str, by: Player) -> None:
    """Anyone may leave, and the owner may remove anyone. This takes the member's name."""
    member = Player.objects.named(name).first()
    if member == by:
        leave_league(league, by)
    else:
        remove_player(league, member, by)


@transaction.atomic
def remove_player(league: League, member: Player | None, by: Player) -> Player:
    """As the owner, put someone else out and stop the invitation admitting them. Returns them."""
    if member:
        Player.objects.lock(member.pk)  # Or their deletion could miss the new row.
    _lock(league)
    membership = league.memberships.filter(player=member).first()
    if membership is None:
        raise NotFoundError("Nobody of that name is in this league.")
    if owner_of(league) != by:
        raise NotAllowedError("Only the league's owner can remove someone else.")
    membership.delete()
    league.removals.get_or_create(player=member)
    return membership.player


def let_back_in(league: League, player: Player | None) -> None:
    """Make the invitation admit a removed player again. Whether they join is up to them."""
    deleted, _ = league.removals.filter(player=player).delete()
    if not deleted:
        raise NotFoundError("Nobody of that name is kept out of this league.")


@transaction.atomic
def leave_league(league: League, player: Player, seen: str | None = None) -> None:
    """The last to go ends the league. `seen` is the `leaving_version` that their page had."""
    _lock(league)
    members = members_of(league)
    if not league.memberships.filter(player=player).exists():
        raise NotFoundError("You are not in this league.")
    require_unchanged(seen, leaving_version(player, members), _leaving_now(player, members))
    league.memberships.filter(player=player).delete()
    _delete_if_empty(league)


@transaction.atomic
def leave_all_leagues(player: Player) -> None:
    for league in League.objects.filter(memberships__player=player).order_by("pk"):
        League.objects.select_for_update().filter(pk=league.pk).first()
        league.memberships.filter(player=player).delete()
        _delete_if_empty(league)


@transaction.atomic
def rename_league(league: League, name: str, seen: str | None = None) -> None:
    """`seen` is the name that the owner's page showed."""
    name, current = _clean_name(name), _lock(league).name
    if name != current:
        require_unchanged(seen, current, f"The league has been renamed “{current}” meanwhile.")
    league.name = name
    League.objects.filter(pk=league.pk).update(name=name)


@transaction.atomic
def replace_invite(league: League, seen: str | None = None) -> None:
    """The new invitation admits whoever is given it. `seen` is the one that the page showed."""
    require_unchanged(seen, _lock(league).invite, "That link has been replaced already.")
    league.invite = new_invite()
    League.objects.filter(pk=league.pk).update(invite=league.invite)
    league.removals.all().delete()


@transaction.atomic
def delete_league(league: League, seen: str | None = None) -> None:
    """`seen` is the `deleting_version` that the owner confirmed."""
    current, members = _lock(league), members_of(league)
    size = f"{len(members)} member{pluralize(members)}"
    change = f"The league has changed: it is now “{current.name}”, with {size}."
    require_unchanged(seen, deleting_version(current, members), change)
    league.delete()


def _lock(league: League) -> League:
    """The league as it is now."""
    if current := League.objects.select_for_update().filter(pk=league.pk).first():
        return current
    raise NotFoundError("This league has just been deleted.")


def _leaving_now(player: Player, members: list[Player]) -> str:
    if members == [player]:
        return "You are now the only member, so leaving would end the league."
    if members[:1] == [player]:
        return f"If you leave now, {members[1].name} becomes the owner."
    return f"You are now here as {player.name}, a member of the league."


def _delete_if_empty(league: League) -> None:
    League.objects.filter(pk=league.pk, memberships=None).delete()


def _clean_name(name: str) -> str:
    return clean_title(name, MAX_NAME_LENGTH, "A league's name", "bad_name")
