"""Making cards, signing in with one, and giving it up for a password."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from games.accounts.actions.passwords import end_tokens_and_sockets, hash_new_password
from games.accounts.actions.signing_out import renew_session
from games.accounts.login_limits import digest
from games.accounts.models import Player
from games.errors import BadInputError, NotAllowedError, NotFoundError
from games.infra.language import isolate
from games.leagues.actions import lock_league
from games.leagues.models import League
from games.rosters.codes import as_code, code_from, digest_of, groups_of, new_secret, read_code
from games.rosters.models import Pupil
from games.rosters.queries import Place, card_holder, cards_version, roster_of
from games.web.limits import Limit, address_of
from games.web.versions import require_unchanged

TRIES_AT_ONE_CARD = Limit(
    "wrong codes for this card",
    most=10,
    seconds=300,
    refusal=gettext_noop("Too many wrong codes for this card."),
)
WRONG_CODES = Limit(
    "wrong codes",
    most=300,
    seconds=600,
    refusal=gettext_noop("Too many wrong codes from your address."),
)
_NOT_YOUR_CARD = gettext_lazy("That is not the code on your card.")


def new_cards(key: str, count: int) -> list[dict[str, Any]]:
    """The fields of a Pupil that make up a card, for each of one sheet."""
    now, salts = timezone.now(), [new_secret() for _card in range(count)]
    return [
        {"card_salt": salt, "card_digest": digest_of(code_from(key, salt)), "card_made_at": now}
        for salt in salts
    ]


def no_password() -> str:
    """Sessions are tied to it as to any password, so a new one ends them."""
    return UNUSABLE_PASSWORD_PREFIX + new_secret()


def renew_cards(
    league: League, player_ids: Sequence[int], by: Player, key: str, seen: str | None = None
) -> None:
    """End these pupils' cards and sessions. `seen` is the `cards_version` that the page had."""
    on_roster = list(league.pupils.filter(pk__in=player_ids).values_list("pk", flat=True))
    cards = dict(zip(on_roster, new_cards(key, len(on_roster)), strict=True))
    with transaction.atomic():
        Player.objects.lock_all(cards)
        roster = roster_of(lock_league(league), by)
        change = _("The roster's cards have changed meanwhile.")
        require_unchanged(seen, cards_version(roster), change)
        places = [place for place in roster if place.player.pk in cards]
        if len(places) < len(set(player_ids)):
            raise NotFoundError(_("That pupil is not on this league's roster."))
        for place in places:
            require_card_maker(place)
        for place in places:
            player = place.player
            Pupil.objects.filter(pk=player.pk).update(**cards[player.pk])
            Player.objects.filter(pk=player.pk).update(password=no_password())
            if player.last_login:
                end_tokens_and_sockets(player)


def require_card_maker(place: Place) -> None:
    if not place.player.signs_in_by_card:
        name = isolate(place.membership.shown_name)
        message = _("%(pupil)s has taken the account over with a password.")
        raise NotAllowedError(message % {"pupil": name}, "taken_over")
    if not place.may_make_card:
        raise NotAllowedError(
            _("Only whoever added this pupil, and the co-owners whom they named, can do that."),
            "not_card_maker",
        )


def authenticate_card(request: HttpRequest, typed: str) -> Player:
    """The account whose card has this code.

    A code's first group serves as a name does at a sign-in: tries are counted against it before
    the check. The address's own limit counts and refuses only wrong codes. So a prank shuts out
    no classmate, and each card faces only a few guesses at its other 40 bits.
    """
    code = read_code(typed)
    card_here = digest(f"{groups_of(code)[0]} {address_of(request)}")
    TRIES_AT_ONE_CARD.spend_for(card_here)
    player = card_holder(code)
    if player is None:
        WRONG_CODES.spend(request)
        raise BadInputError(
            _(
                "That code does not work. Check it, or ask for a new card."
                " If you have chosen a password, sign in with that."
            ),
            "bad_card",
        )
    TRIES_AT_ONE_CARD.forget(card_here)
    if player.is_banned:
        raise NotAllowedError(_("This account is banned."), "banned")
    return player


def take_over(request: HttpRequest, player: Player, typed_code: str, password: str) -> None:
    """Give the account a password, which ends its card and its sessions in other browsers.

    It asks for the card, or whoever finds a shared computer signed in could keep the account.
    """
    code = read_code(typed_code)
    TRIES_AT_ONE_CARD.spend_for(str(player.pk))
    if card_holder(code) != player:
        raise BadInputError(_NOT_YOUR_CARD, "bad_card")
    TRIES_AT_ONE_CARD.forget(str(player.pk))
    if as_code(password) == code:
        raise BadInputError(
            _("Others have seen your card, so choose something else."), "bad_password"
        )
    hashed = hash_new_password(password, player.name)
    with transaction.atomic():
        Player.objects.lock(player.pk)
        if card_holder(code) != player:  # It was renewed during the hashing.
            raise BadInputError(_NOT_YOUR_CARD, "bad_card")
        player.password = hashed
        player.save(update_fields=["password"])
        end_tokens_and_sockets(player, keep=renew_session(request, player))
