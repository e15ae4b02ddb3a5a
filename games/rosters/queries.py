"""A league's roster, as its owners see it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.errors import NotFoundError
from games.leagues.models import League, Membership
from games.leagues.queries import is_owner
from games.rosters.codes import code_from, digest_of
from games.rosters.models import Pupil

PRINTABLE_FOR = timedelta(hours=24)


class Place(NamedTuple):
    """A pupil on a roster."""

    membership: Membership
    pupil: Pupil
    may_make_card: bool
    """Whether the viewer may."""

    @property
    def player(self) -> Player:
        return self.membership.player


class Card(NamedTuple):
    place: Place
    code: str


def roster_of(league: League, viewer: Player) -> list[Place]:
    """In the order in which they were pasted."""
    return _places(league, viewer, _on_roster(league))


def place_of(league: League, player_id: int, viewer: Player) -> Place:
    for place in _places(league, viewer, _on_roster(league).filter(player=player_id)):
        return place
    raise NotFoundError(_("That pupil is not on this league's roster."))


def printable_cards(roster: list[Place], key: str) -> Iterator[Card]:
    """The working cards that were lately made with this printing key, and are the viewer's."""
    since = timezone.now() - PRINTABLE_FOR
    fresh = [each for each in roster if each.may_make_card and each.pupil.card_made_at > since]
    cards = [Card(place, code_from(key, place.pupil.card_salt)) for place in fresh]
    return (card for card in cards if digest_of(card.code) == card.place.pupil.card_digest)


def card_holder(code: str) -> Player | None:
    """One read gives the card and the password, so a session cannot outlive a card's renewal."""
    player = Player.objects.filter(pupil__card_digest=digest_of(code), deleted_at=None).first()
    return player if player and player.signs_in_by_card else None


def roster_version(league: League) -> str:
    """What a confirmation of names stands for: who was on the roster when they were read."""
    return "{size} {last}".format(**_on_roster(league).aggregate(size=Count("pk"), last=Max("pk")))


def cards_version(roster: list[Place]) -> str:
    """It changes when a pupil comes, goes or gets a new card."""
    return digest_of(" ".join(place.pupil.card_salt for place in roster))[:16]


def made_in_a_year(maker: Player) -> int:
    return maker.pupils_made.filter(made_at__gt=timezone.now() - timedelta(days=365)).count()


def _on_roster(league: League) -> QuerySet[Membership]:
    return league.memberships.filter(player__pupil__league=league, player__is_banned=False)


def _places(league: League, viewer: Player, memberships: QuerySet[Membership]) -> list[Place]:
    makers = _makers_who_trust(league, viewer)
    places = []
    for membership in memberships.select_related("player__pupil").order_by("pk"):
        player = membership.player
        may_make_card = player.pupil.maker_id in makers and player.signs_in_by_card
        places.append(Place(membership, player.pupil, may_make_card))
    return places


def _makers_who_trust(league: League, viewer: Player) -> set[int]:
    """The viewer, and whoever named them a co-owner, for as long as they help to run the league."""
    if not is_owner(league, viewer):
        return set()
    named_by = league.memberships.filter(player=viewer).values_list("named_by", flat=True)
    return {viewer.pk, *filter(None, named_by)}
