"""Making, joining and running leagues."""

import unicodedata

import regex
from django.db import transaction

from games.accounts.models import Player
from games.errors import BadInputError, ConflictError, NotAllowedError, NotFoundError
from games.leagues.models import MAX_LEAGUES, MAX_MEMBERS, MAX_NAME_LENGTH, League, new_invite
from games.leagues.queries import owner_of

# Control characters, and those that would turn the text around a name backwards.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_VISIBLE = regex.compile(r"[[\p{L}\p{N}\p{P}\p{S}]--\p{Default_Ignorable_Code_Point}]", regex.V1)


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
    if league.memberships.count() >= MAX_MEMBERS:
        raise ConflictError(f"This league is full, with {MAX_MEMBERS} members.", "league_full")
    if player.memberships.count() >= MAX_LEAGUES:
        raise ConflictError(f"You can be in {MAX_LEAGUES} leagues at most.", "too_many_leagues")
    league.memberships.create(player=player)
    return True


@transaction.atomic
def remove_member(league: League, name: str, by: Player) -> None:
    """Anyone may leave, and the owner may remove anyone. The last to go ends the league."""
    _lock(league)
    membership = league.memberships.filter(player__in=Player.objects.named(name)).first()
    if membership is None:
        raise NotFoundError("Nobody of that name is in this league.")
    if membership.player_id != by.pk and owner_of(league) != by:
        raise NotAllowedError("Only the league's owner can remove someone else.")
    membership.delete()
    _delete_if_empty(league)


@transaction.atomic
def leave_all_leagues(player: Player) -> None:
    for league in League.objects.filter(memberships__player=player).order_by("pk"):
        League.objects.select_for_update().filter(pk=league.pk).first()
        league.memberships.filter(player=player).delete()
        _delete_if_empty(league)


def rename_league(league: League, name: str) -> None:
    league.name = _clean_name(name)
    League.objects.filter(pk=league.pk).update(name=league.name)


def replace_invite(league: League) -> None:
    league.invite = new_invite()
    League.objects.filter(pk=league.pk).update(invite=league.invite)


@transaction.atomic
def delete_league(league: League) -> None:
    _lock(league)
    league.delete()


def _lock(league: League) -> None:
    if not League.objects.select_for_update().filter(pk=league.pk).first():
        raise NotFoundError("This league has just been deleted.")


def _delete_if_empty(league: League) -> None:
    League.objects.filter(pk=league.pk, memberships=None).delete()


def _clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if _UNPRINTABLE.search(name):
        raise BadInputError("A league's name cannot hold control characters.", "bad_name")
    if not _VISIBLE.search(name) or len(name) > MAX_NAME_LENGTH:
        raise BadInputError(f"A league's name is 1 to {MAX_NAME_LENGTH} characters.", "bad_name")
    return name
