"""Starting a room's race, and opening the room again for the next."""

import threading
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.dailies.actions.sets import take_fresh_set
from games.dailies.models import Purpose, PuzzleSet
from games.errors import ConflictError, NotAllowedError
from games.infra import notifications
from games.infra.signals import ask
from games.infra.threads import waiting_for
from games.races.actions.finishing import lock_unfinished_race
from games.races.actions.resigning import cut_short, resign_runs
from games.races.actions.settling import settled_room
from games.races.heats import heats_of
from games.races.models import FEWEST_RACERS, GRACE, Cause, Race, Room
from games.races.queries.rooms import RoomPhase
from games.races.signals import racer_entered, saved_set_wanted
from games.ratings.method import Rating
from games.ratings.queries import rating_of
from games.runs.actions.starting import create_run
from games.runs.models import Mode
from games.web.versions import require_unchanged

COUNTDOWN = timedelta(seconds=5)
QUICK_COUNTDOWN = timedelta(seconds=6)

# Without this lock, players who arrive together would each build a set for the same match.
_one_quick_start = threading.Lock()


def lock_room(code: str) -> Room:
    return Room.objects.select_for_update(no_key=True).by_code(code)


def lock_rooms_of(player: Player) -> None:
    """Wait for any race that is starting with the player in it. The caller has locked them."""
    rooms = Room.objects.filter(pk__in=player.seats.values("room")).order_by("pk")
    list(rooms.select_for_update(no_key=True).values_list("pk"))


def start_race(
    code: str, host: Player, draft_id: int | None = None, play: bool = True, seen: str | None = None
) -> None:
    """Start the countdown for everyone present. With `play` off, the host only watches."""

    def racers(room: Room) -> list[Player]:
        if room.quick and not room.race_id:
            raise ConflictError(_("A quick match starts by itself when a second player arrives."))
        require_round(seen, room)
        present = present_under(host, room)
        if room.race_id:
            raise ConflictError(_("This race has already been started."))
        players = present if play else present[1:]
        if len(players) < FEWEST_RACERS:
            message = ngettext(
                "A race needs %(count)s player.", "A race needs %(count)s players.", FEWEST_RACERS
            )
            raise ConflictError(message % {"count": FEWEST_RACERS}, "too_few_players")
        return players

    room = Room.objects.by_code(code)
    racers(room)  # Checked first, so that no set is used up on a start that is refused.
    room.seats.filter(player=host).update(only_watches=not play)
    if draft_id is None:
        _start_on_fresh_set(room, racers, COUNTDOWN)
        return
    with transaction.atomic():
        room = lock_room(code)
        [puzzle_set] = ask(saved_set_wanted, Race, host=host, game=room.game, draft_id=draft_id)
        _begin(room, racers(room), puzzle_set, COUNTDOWN)


def start_quick_match(code: str) -> None:
    """Start the countdown if the room is a quick match in which enough players wait."""

    def racers(room: Room) -> list[Player]:
        # A player whose socket has just closed is left out, because they may not be coming back.
        waiting = room.seats.present(for_longer_than=GRACE).select_related("player")
        ready = room.quick and not room.race_id and len(waiting) >= FEWEST_RACERS
        return [seat.player for seat in waiting] if ready else []

    with waiting_for(_one_quick_start):
        room = Room.objects.by_code(code)
        if racers(room):
            _start_on_fresh_set(room, racers, QUICK_COUNTDOWN)


def end_race(code: str, host: Player, seen: str | None = None) -> None:
    """End the race where it stands. Among strangers nobody may, as whoever leads would."""
    room = Room.objects.by_code(code)
    require_round(seen, room)
    present_under(host, room)
    if room.quick:
        raise NotAllowedError(_("Nobody can end a quick match for the others."))
    if room.race is None:
        raise ConflictError(_("No race has been started."))
    cut_short(room.race, Cause.HOST)


def call_rematch(code: str, host: Player, seen: str | None = None) -> None:
    """Take the room back to its lobby, with its code and its seats."""
    state = settled_room(code)
    with transaction.atomic():
        room = lock_room(code)
        require_round(seen, room)
        present_under(host, room)
        if state.phase is not RoomPhase.FINISHED or room.round != state.room.round:
            raise ConflictError(_("A rematch can be called once the race has finished."))
        room.race, room.quick, room.round = None, False, room.round + 1
        room.removed = []
        room.save()
        notifications.notify(room.topic)


def enter_race(race: Race, player: Player) -> None:
    """Give the player a run in the race, unless they have one or it is over."""
    goes_on = lock_unfinished_race(race.pk) and timezone.now() < race.closes_at
    if goes_on and not race.runs.filter(player=player).exists():
        _give_run(race, player)


def resign_races(player: Player) -> None:
    """End the player's open race runs, so that nobody waits for one who cannot come back."""
    resign_runs(player.runs.exclude(race=None))


def require_round(seen: str | None, room: Room) -> None:
    change = _("This room has moved on to race %(number)s.") % {"number": room.round}
    require_unchanged(seen, room.round, change)


def present_under(host: Player, room: Room) -> list[Player]:
    """Who is present, the host first. Refuses anyone but the host."""
    present = [seat.player for seat in room.seats.present().select_related("player")]
    if present[:1] != [host]:
        raise NotAllowedError(_("Only the room's host can do that."), "not_host")
    return present


def _start_on_fresh_set(
    room: Room, racers: Callable[[Room], list[Player]], countdown: timedelta
) -> None:
    """A set may take a moment to build, so it comes first, and `racers` is asked under the lock."""
    puzzle_set = take_fresh_set(room.game, Purpose.RACE)
    try:
        with transaction.atomic():
            room = lock_room(room.code)
            if players := racers(room):
                _begin(room, players, puzzle_set, countdown)
    finally:
        PuzzleSet.objects.filter(pk=puzzle_set.pk, race=None).update(purpose=Purpose.SPARE)


def _begin(room: Room, players: list[Player], puzzle_set: PuzzleSet, countdown: timedelta) -> None:
    room.race = race = room.races.create(
        round=room.round,
        puzzle_set=puzzle_set,
        total=len(puzzle_set.puzzles),
        begins_at=timezone.now() + countdown,
    )
    room.save(update_fields=["race"])
    puzzle_set.public_at = race.closes_at
    puzzle_set.save(update_fields=["public_at"])
    if room.quick:
        room.seats.exclude(player__in=players).delete()
    room.seats.update(away_since=race.begins_at)  # Until a socket of theirs says otherwise.
    # The players need no lock: whoever merges, bans or deletes one waits for the room's.
    for player in players:
        _give_run(race, player)
    notifications.notify(room.topic)


def _give_run(race: Race, player: Player) -> None:
    times = {"begins_at": race.begins_at, "closes_at": race.closes_at}
    run = create_run(player, race.puzzle_set, Mode.RACE, race=race, **times)
    if race.room.quick:
        race.ratings[run.pk] = round((rating_of(player.pk, run.game) or Rating()).value)
        race.heats = heats_of(race.ratings)
        race.save(update_fields=["ratings", "heats"])
    racer_entered.send(Race, player=player, puzzle_set=race.puzzle_set)
