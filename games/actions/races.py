"""Starting a room's race, and opening the room again for the next."""

import threading
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import hints
from games.actions.events import store
from games.actions.looks import look_at_draft
from games.actions.race_ends import hold_unfinished_race
from games.actions.runs import create_run
from games.actions.sets import new_seed, take_fresh_set
from games.clock import now_ms
from games.errors import BadInputError, ConflictError, NotAllowedError
from games.events import Kind
from games.live import Command
from games.models import Draft, Mode, Player, Purpose, PuzzleSet, Race, Room
from games.models.races import FEWEST_RACERS, GRACE
from games.queries.drafts import raceable_drafts
from games.queries.rooms import RoomPhase, room_state

COUNTDOWN = timedelta(seconds=5)
QUICK_COUNTDOWN = timedelta(seconds=6)

# Without it, each of a crowd that arrives together would build a set for the same match.
_one_quick_start = threading.Lock()


def lock_room(code: str) -> Room:
    return Room.objects.select_for_update(no_key=True).by_code(code)


def start_race(code: str, host: Player, draft_id: int | None = None, play: bool = True) -> None:
    """Start the countdown for everyone present. With `play` off, the host only watches."""

    def racers(room: Room) -> list[Player]:
        if room.quick and not room.race_id:
            raise ConflictError("A quick match starts by itself when a second player arrives.")
        present = _present_under(host, room)
        if room.race_id:
            raise ConflictError("This race has already been started.")
        players = present if play else present[1:]
        if len(players) < FEWEST_RACERS:
            raise ConflictError(f"A race needs {FEWEST_RACERS} players.", "too_few_players")
        return players

    room = Room.objects.by_code(code)
    racers(room)  # A refusal should not cost a set.
    if draft_id is None:
        _start_on_fresh_set(room, racers, COUNTDOWN)
        return
    with transaction.atomic():
        room = lock_room(code)
        draft = _draft_for(host, room.game, draft_id)
        look_at_draft(host, draft)
        _begin(room, racers(room), _copy_of(draft), COUNTDOWN)


def start_quick_match(code: str) -> None:
    """Start the countdown if the room is a quick match in which enough players wait."""

    def racers(room: Room) -> list[Player]:
        # Someone whose socket has just closed may be reloading, but may as well be gone.
        waiting = room.seats.present(for_longer_than=GRACE).select_related("player")
        ready = room.quick and not room.race_id and len(waiting) >= FEWEST_RACERS
        return [seat.player for seat in waiting] if ready else []

    with _one_quick_start:
        room = Room.objects.by_code(code)
        if racers(room):
            _start_on_fresh_set(room, racers, QUICK_COUNTDOWN)


def call_rematch(code: str, host: Player) -> None:
    """Take the room back to its lobby, with its code and its seats."""
    state = room_state(code)
    with transaction.atomic():
        room = lock_room(code)
        _present_under(host, room)
        if state.phase is not RoomPhase.FINISHED or room.round != state.room.round:
            raise ConflictError("A rematch can be called once the race has finished.")
        room.race, room.quick, room.round = None, False, room.round + 1
        room.save()
        hints.announce(room.topic)


def enter_race(race: Race, player: Player) -> None:
    """Give the player a run in the race, unless they have one or it is over."""
    runs = player.runs.filter(puzzle_set=race.puzzle_set_id)
    if hold_unfinished_race(race.puzzle_set_id) and not runs.exists():
        _give_run(race, player)


def resign_races(player: Player) -> None:
    """End the player's open race runs, so that nobody waits for one who cannot come back."""
    for run in player.runs.open().filter(mode=Mode.RACE):
        live, now = run.live(), now_ms()
        live.settle(now)
        if not live.state.ended:
            live.submit(Command(Kind.RESIGN, live.state.seq + 1), max(now, live.state.at))
        if (write := live.take_write()) and store(write):
            hints.announce(hints.progress_topic(run.puzzle_set_id))


def _present_under(host: Player, room: Room) -> list[Player]:
    """Who is present, the host first. Refuses anyone but the host."""
    present = [seat.player for seat in room.seats.present().select_related("player")]
    if present[:1] != [host]:
        raise NotAllowedError("Only the room's host can do that.", "not_host")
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
    # Locked, because one of them may be signing in, and so ceasing to be that guest, just now.
    wanted = Player.objects.filter(pk__in=[player.pk for player in players]).order_by("pk")
    for player in wanted.select_for_update(no_key=True):
        _give_run(race, player)
    hints.announce(room.topic)


def _give_run(race: Race, player: Player) -> None:
    times = {"begins_at": race.begins_at, "closes_at": race.closes_at}
    create_run(player, race.puzzle_set, Mode.RACE, **times)
    if player.is_staff and (draft := race.puzzle_set.draft):
        look_at_draft(player, draft)


def _draft_for(host: Player, game: str, draft_id: int) -> Draft:
    if not host.is_staff:
        raise NotAllowedError("Only staff may race a saved set.")
    for draft in raceable_drafts(game, host):
        if draft.pk == draft_id:
            return draft
    raise BadInputError(f"set: That is not a whole, unscheduled {game} set that you have opened.")


def _copy_of(draft: Draft) -> PuzzleSet:
    """The copy becomes public with the race; the draft never does."""
    return PuzzleSet.objects.create(
        game=draft.game,
        purpose=Purpose.RACE,
        title=draft.title,
        seed=new_seed(),
        puzzles=draft.puzzles,
        draft=draft,
    )
