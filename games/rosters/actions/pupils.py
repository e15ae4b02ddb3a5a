"""Making, naming and deleting a roster's accounts."""

from collections.abc import Sequence

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts.actions.deleting import delete_player
from games.accounts.models import Player
from games.errors import BadInputError, ConflictError, NotAllowedError
from games.infra.deleting import delete_in_batches
from games.infra.language import isolate, number
from games.leagues.actions import lock_league
from games.leagues.models import MAX_MEMBERS, League, Membership
from games.leagues.queries import is_owner
from games.rosters.account_names import free_names
from games.rosters.actions.cards import new_cards, no_password, require_card_maker
from games.rosters.listed_names import clean_listed_name, listed_key, require_fit, told_apart
from games.rosters.models import MAX_NAMES, MAX_PUPILS_A_YEAR, Pupil
from games.rosters.queries import made_in_a_year, place_of, roster_version
from games.site.queries import may_add_pupils, stored_settings
from games.web.limits import Limit
from games.web.versions import require_unchanged
from games.words.queries import current_screen

PASTES = Limit(
    "additions to rosters",
    most=100,
    seconds=3600,
    refusal=gettext_noop("Too many additions to rosters."),
)


def add_pupils(
    league: League, maker: Player, names: Sequence[str], key: str, seen: str | None = None
) -> list[Player]:
    """A private account and a card for each name. A name that is listed already gets a number.

    `key` is the printing key, and `seen` the `roster_version` that the maker confirmed.
    """
    if not may_add_pupils(maker, stored_settings()):
        raise NotAllowedError(
            _("Sign-up is not open on this site, so only an admin can add pupils."),
            "sign_up_closed",
        )
    if not 1 <= len(names) <= MAX_NAMES:
        message = ngettext("Tick 1 to %(count)s name.", "Tick 1 to %(count)s names.", MAX_NAMES)
        raise BadInputError(message % {"count": MAX_NAMES}, "bad_roster")
    names = [clean_listed_name(name) for name in names]
    screen = current_screen()
    for name in names:
        require_fit(name, screen)
    PASTES.spend_for(str(maker.pk))
    players = [
        Player(name=name, name_key=name_key, is_private=True, password=no_password())
        for name_key, name in free_names(len(names)).items()
    ]
    cards = new_cards(key, len(names))
    with transaction.atomic():
        Player.objects.lock(maker.pk)
        lock_league(league)
        if not is_owner(league, maker):
            raise NotAllowedError(_("Only the league's owner or a co-owner can add pupils."))
        require_unchanged(seen, roster_version(league), _("The roster has changed meanwhile."))
        require_room(league, maker, len(names))
        try:
            Player.objects.bulk_create(players)
        except IntegrityError as error:
            raise ConflictError(_("A generated name has just been taken. Try again.")) from error
        Pupil.objects.bulk_create(
            Pupil(player=player, league=league, maker=maker, **card)
            for player, card in zip(players, cards, strict=True)
        )
        listed = told_apart(names, league.listed_names().values())
        Membership.objects.bulk_create(
            Membership(league=league, player=player, listed_name=name)
            for player, name in zip(players, listed, strict=True)
        )
    return players


def require_room(league: League, maker: Player, wanted: int) -> None:
    if wanted > (room := MAX_MEMBERS - league.memberships.count()):
        message = ngettext(
            "A league holds %(count)s member, so this one has room for %(room)s more,"
            " not %(wanted)s.",
            "A league holds %(count)s members, so this one has room for %(room)s more,"
            " not %(wanted)s.",
            MAX_MEMBERS,
        ) % {"count": MAX_MEMBERS, "room": room, "wanted": wanted}
        raise ConflictError(message, "league_full")
    if wanted > (room := MAX_PUPILS_A_YEAR - made_in_a_year(maker)):
        message = ngettext(
            "You can make %(count)s account in a year, so you have %(room)s left,"
            " not %(wanted)s. Deleting a pupil's account gives one back.",
            "You can make %(count)s accounts in a year, so you have %(room)s left,"
            " not %(wanted)s. Deleting a pupil's account gives one back.",
            MAX_PUPILS_A_YEAR,
        ) % {"count": number(MAX_PUPILS_A_YEAR), "room": room, "wanted": wanted}
        raise ConflictError(message, "too_many_pupils")


@transaction.atomic
def correct_name(
    league: League, player_id: int, name: str, by: Player, seen: str | None = None
) -> None:
    """`seen` is the listed name that the owner's page showed."""
    name = clean_listed_name(name)
    lock_league(league)
    membership = place_of(league, player_id, by).membership
    if name == (current := membership.listed_name):
        return
    change = _("The name has been changed to “%(name)s” meanwhile.")
    require_unchanged(seen, current, change % {"name": isolate(current)})
    require_fit(name, current_screen())
    for other_id, other in league.listed_names().items():
        if other_id != player_id and listed_key(other) == listed_key(name):
            message = _(
                "“%(name)s” is on the roster already. Add something that tells the two apart."
            )
            raise ConflictError(message % {"name": isolate(other)}, "bad_name")
    membership.listed_name = name
    membership.save(update_fields=["listed_name"])


@transaction.atomic
def delete_pupil(league: League, player_id: int, by: Player) -> None:
    """Whoever may make the pupil's card could sign in as them, and so may delete the account."""
    Player.objects.lock(player_id)  # So that it cannot be taken over meanwhile.
    place = place_of(league, player_id, by)
    require_card_maker(place)
    delete_player(place.player)


def remove_unused_pupils() -> int:
    """Accounts that nobody ever signed in to, and that no league has or could let back in."""
    unused = Player.objects.filter(
        pk__in=Pupil.objects.filter(player__memberships=None, player__league_removals=None),
        last_login=None,
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
    )
    return delete_in_batches(unused)
