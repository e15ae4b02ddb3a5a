"""Who is in a room. Presence is a lease in the database, so it lapses even if a process dies."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from games.accounts.models import Player
from games.infra import notifications
from games.races.actions.races import start_quick_match
from games.races.actions.rooms import lease_end
from games.races.models import GRACE, Room, Seat

SOCKET_LEASE = timedelta(seconds=15)
RENEW_SECONDS = 3


def mark_caller_present(code: str, player: Player | None) -> None:
    """Any call about a room shows that its caller is still there."""
    room = Room.objects.by_code(code)
    until = lease_end(room)
    due = room.seats.filter(player=player, present_until__lt=until - GRACE)
    # Most calls are polls that change nothing, and on SQLite even an empty write takes the lock.
    if player and due.exists() and due.update(present_until=until):
        _note_arrival(room)


def mark_socket_opened(room: Room, player: Player) -> None:
    if room.seats.filter(player=player).update(present_until=timezone.now() + SOCKET_LEASE):
        _note_arrival(room)


def mark_socket_closed(room: Room, player: Player) -> None:
    room.seats.filter(player=player).update(present_until=timezone.now() + GRACE)


def renew_leases(seat_ids: Collection[int]) -> None:
    """Called every `RENEW_SECONDS` with the seats whose players have a socket on this process."""
    seats = Seat.objects.filter(pk__in=seat_ids)
    seats.update(present_until=timezone.now() + SOCKET_LEASE)
    for room in Room.objects.gathering().filter(seats__in=seats).distinct():
        start_quick_match(room.code)


def _note_arrival(room: Room) -> None:
    notifications.notify(room.topic)
    if room.quick:
        start_quick_match(room.code)
