"""Who is in a room. Presence is a lease in the database, so it lapses even if a process dies."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models.functions import Greatest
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
    if player and room.race_id:
        now = timezone.now()
        unseen = room.seats.filter(player=player, away_since__lt=now - GRACE / 2)
        if unseen.exists():
            unseen.update(away_since=now)


def mark_socket_opened(room: Room, player: Player) -> None:
    until = timezone.now() + SOCKET_LEASE
    if room.seats.filter(player=player).update(present_until=until, away_since=None):
        _note_arrival(room)


def mark_socket_closed(room: Room, player: Player) -> None:
    now = timezone.now()
    room.seats.filter(player=player).update(present_until=now + GRACE, away_since=now)


def mark_racer_opened(race_id: int, player_id: int) -> int | None:
    """A race run's socket has opened. Returns the id of its player's seat."""
    seats = Seat.objects.filter(room__race=race_id, player=player_id)
    seat_id = seats.values_list("pk", flat=True).first()
    if seat_id:
        renew_racers([seat_id])
    return seat_id


def renew_racers(seat_ids: Collection[int]) -> None:
    """A longer lease stays, as a program that only plays still has its seat at the next start."""
    until = Greatest("present_until", timezone.now() + SOCKET_LEASE)
    Seat.objects.filter(pk__in=seat_ids).update(present_until=until, away_since=None)


def mark_racer_closed(seat_id: int) -> None:
    Seat.objects.filter(pk=seat_id).update(away_since=timezone.now())


def renew_leases(seat_ids: Collection[int]) -> None:
    """Called every `RENEW_SECONDS` with the seats whose players have a socket on this process."""
    seats = Seat.objects.filter(pk__in=seat_ids)
    seats.update(present_until=timezone.now() + SOCKET_LEASE, away_since=None)
    for room in Room.objects.gathering().filter(seats__in=seats).distinct():
        start_quick_match(room.code)


def _note_arrival(room: Room) -> None:
    notifications.notify(room.topic)
    if room.quick:
        start_quick_match(room.code)
