"""Opening rooms, and taking and leaving their seats. Each change holds the room's row lock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts.models import Player
from games.engine.rules import rules_for
from games.errors import ConflictError, NotAllowedError
from games.infra import notifications
from games.infra.deleting import delete_in_batches
from games.races.actions.races import enter_race, lock_room, present_under, start_quick_match
from games.races.models import SEATS, Race, Room
from games.web.limits import Limit

NEW_ROOMS = Limit(
    "new rooms",
    most=600,
    seconds=600,
    refusal=gettext_noop("Too many new rooms from your address."),
)

# A caller without a socket counts as present for this long after each call. A quick match's time is
# short, so that strangers are not matched with someone who has left.
PRIVATE_LEASE = timedelta(minutes=30)
QUICK_LEASE = timedelta(seconds=20)

LAST_CALL = timedelta(seconds=2)
"""A quick match takes newcomers until this long before its start."""

_UNUSED_ROOM_LIFE = timedelta(days=7)


def lease_end(room: Room) -> datetime:
    return timezone.now() + (QUICK_LEASE if room.quick else PRIVATE_LEASE)


@transaction.atomic
def open_room(player: Player, game: str) -> Room:
    room = Room.objects.create(game=rules_for(game).name)
    _seat(room, player)
    return room


def join_quick_match(player: Player, game: str) -> Room:
    """Seat the player in the game's match that is about to start, or in the one that gathers."""
    quick = Room.objects.filter(game=rules_for(game).name, quick=True)
    for room in quick.filter(race__begins_at__gt=timezone.now() + LAST_CALL):
        if _try_to_join(room, player):
            return room
    while True:
        gathering = quick.gathering().first()
        if gathering is None:
            Room.objects.bulk_create([Room(game=game, quick=True)], ignore_conflicts=True)
        elif _try_to_join(gathering, player):
            return gathering
        else:
            start_quick_match(gathering.code)  # A full room makes way for the next.


def join_room(code: str, player: Player, *, may_wait: bool = True) -> bool:
    """Take a seat, and say whether it is new.

    One who had a seat but missed the start is let into the race. One who arrives after the start
    gets a seat for the next round, if they `may_wait`.
    """
    with transaction.atomic():
        room = lock_room(code)
        if player.pk in room.removed:
            raise NotAllowedError(_("The host has removed you from this race."), "removed")
        seat = room.seats.filter(player=player).first()
        is_new, first_round = seat is None, seat.first_round if seat else _open_round(room)
        if first_round > room.round and not may_wait:
            raise ConflictError(_("This race has started."))
        if is_new:
            _seat(room, player, first_round)
        elif first_round <= room.round:
            room.seats.filter(player=player).update(away_since=timezone.now())
        room.seats.filter(player=player).update(present_until=lease_end(room))
        if room.race and first_round <= room.round:
            enter_race(room.race, player)
        notifications.notify(room.topic)
    if room.quick:
        start_quick_match(room.code)
    return is_new


@transaction.atomic
def leave_room(code: str, player: Player) -> None:
    room = lock_room(code)
    runs = player.runs.open().filter(closes_at__gt=timezone.now())
    if room.race and runs.filter(race=room.race).exists():
        raise ConflictError(_("You are in this race. Resign your run before you leave."))
    room.seats.filter(player=player).delete()
    notifications.notify(room.topic)


@transaction.atomic
def remove_from_lobby(code: str, host: Player, seat_id: int) -> None:
    """Free someone's seat, and keep them out of this round. One who has left is left alone."""
    room = lock_room(code)
    present_under(host, room)
    if room.quick or room.race_id:
        raise ConflictError(_("Players can be removed only from the lobby of a private room."))
    if seat := room.seats.exclude(player=host).filter(pk=seat_id).first():
        seat.delete()
        room.removed.append(seat.player_id)
        room.save(update_fields=["removed"])
        notifications.notify(room.topic)


@transaction.atomic
def readmit_removed(code: str, host: Player) -> None:
    room = lock_room(code)
    present_under(host, room)
    room.removed = []
    room.save(update_fields=["removed"])


def delete_unused_rooms() -> int:
    """Rooms that have raced stay, because their links lead to the standings."""
    long_ago = timezone.now() - _UNUSED_ROOM_LIFE
    unused = Room.objects.filter(quick=False, created_at__lt=long_ago)
    unused = unused.exclude(pk__in=Race.objects.values("room"))
    return delete_in_batches(unused.exclude(seats__present_until__gt=long_ago))


def _try_to_join(room: Room, player: Player) -> bool:
    try:
        join_room(room.code, player, may_wait=False)
    except ConflictError:
        return False
    return True


def _open_round(room: Room) -> int:
    """The first round that still takes newcomers."""
    if room.race and not (room.quick and timezone.now() + LAST_CALL < room.race.begins_at):
        return room.round + 1
    return room.round


def _seat(room: Room, player: Player, first_round: int = 1) -> None:
    room.seats.create(
        player=player,
        number=_free_number(room),
        present_until=lease_end(room),
        away_since=timezone.now(),
        first_round=first_round,
    )


def _free_number(room: Room) -> int:
    """An empty seat, or else the one whose player has been away longest."""
    taken = set(room.seats.values_list("number", flat=True))
    if free := set(range(1, SEATS + 1)) - taken:
        return min(free)
    vacated = room.seats.exclude(pk__in=room.seats.present()).order_by("present_until").first()
    if vacated is None:
        message = ngettext(
            "The %(count)s seat is taken. You can still watch.",
            "All %(count)s seats are taken. You can still watch.",
            SEATS,
        )
        raise ConflictError(message % {"count": SEATS}, "room_full")
    vacated.delete()
    return vacated.number
