"""Fills an empty site with simulated players, their daily runs and their leaderboard rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from datetime import timedelta
from itertools import product
from random import Random
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.names import DEMO_PREFIX, folded_name, name_key
from games.dailies.actions.days import ensure_day, today
from games.dailies.models import Day
from games.demo import bulk
from games.demo.dailies import RUN_FIELDS, SimulatedDaily
from games.divisions.actions.seating import seat_everyone
from games.engine.rules import GAMES
from games.errors import ConflictError
from games.infra import notifications
from games.leaderboards.actions.standings import standings_topic
from games.leaderboards.actions.versions import record_bulk_load
from games.leaderboards.models import Entry, FormWindow
from games.leaderboards.scoring import DayResult, Standing, board_name, merit_of, standings
from games.runs.actions.attending import ATTENDANCE_COLUMNS, attendance_row
from games.runs.models import Attendance, Run
from games.runs.streaks import PLAYED, PlayedDays

MANY_RUNS = 20_000
"""From here on, rebuilding the indexes is quicker than keeping them."""

_RUNS_A_BATCH = 10_000
_TABLES = (Player, Run, Attendance, Entry)
_ANIMALS = (
    *("badger", "bison", "crane", "dingo", "egret", "ferret", "gecko", "heron", "ibis", "jackal"),
    *("koala", "lemur", "marten", "newt", "otter", "panda", "quail", "raven", "stoat", "tapir"),
)


class Simulated(NamedTuple):
    id: int
    name: str
    skill: float
    habit: float
    """The chance of having played any one past daily. Everybody has played today's."""


def recent_days(days: int) -> Iterator[Day]:
    """Each game's last so many days, built where they are missing."""
    for game in GAMES:
        last = today(game).date
        for back in reversed(range(days)):
            yield ensure_day(game, last - timedelta(days=back))


def check_empty() -> None:
    if Run.objects.exists() or Player.objects.filter(name__startswith=DEMO_PREFIX).exists():
        raise ConflictError(
            "This site has been played on, and simulated players would mix with real ones. "
            "Point FEWEST_DATA_DIR or DATABASE_URL at an empty one."
        )


@transaction.atomic
def load_crowd(
    players: int,
    dailies: Sequence[SimulatedDaily],
    random: Random,
    advance: Callable[[int], object],
) -> None:
    """All of the crowd is stored, or none. `advance` hears how many more players are in."""
    check_empty()
    last_id = Player.objects.aggregate(last=Max("pk", default=0))["last"]
    batch_size = max(1, _RUNS_A_BATCH // len(dailies))
    counts: Counter[tuple[str, int]] = Counter()
    with bulk.indexes_set_aside(_TABLES) if players * len(dailies) >= MANY_RUNS else nullcontext():
        for start in range(1, players + 1, batch_size):
            numbers = range(start, min(start + batch_size, players + 1))
            batch = [_invent(last_id + number, number, random) for number in numbers]
            _insert_players(batch, dailies)
            for game in GAMES:
                own = [daily for daily in dailies if daily.day.game == game]
                counts.update(_insert_results(game, batch, own, random))
            advance(len(batch))
    record_bulk_load(counts)
    bulk.finish_loading(_TABLES)
    for game in GAMES:
        notifications.notify(standings_topic(game))
        seat_everyone.enqueue(game)


def _invent(player_id: int, number: int, random: Random) -> Simulated:
    name = f"{DEMO_PREFIX}{random.choice(_ANIMALS)}-{number}"
    return Simulated(player_id, name, skill=random.gauss(0, 1), habit=random.uniform(0.35, 1))


def _insert_players(batch: Sequence[Simulated], dailies: Sequence[SimulatedDaily]) -> None:
    joined = connection.ops.adapt_datetimefield_value(min(each.day.opens_at for each in dailies))
    unusable = make_password(None)
    rows = (
        (player.id, player.name, name_key(player.name), folded_name(player.name), unusable, joined)
        for player in batch
    )
    bulk.insert(Player, ("id", "name", "name_key", "folded_name", "password", "created_at"), rows)


def _insert_results(
    game: str, batch: Sequence[Simulated], dailies: Sequence[SimulatedDaily], random: Random
) -> list[tuple[str, int]]:
    """Store the players' runs and entries. Returns each entry's leaderboard and merit."""
    results: defaultdict[int, list[DayResult]] = defaultdict(list)
    merits, last = [], timezone.localdate()

    # Rows are made as they are sent, so that the database works while this process does.
    def runs() -> Iterator[tuple[Any, ...]]:
        for player, daily in product(batch, dailies):
            if daily is dailies[-1] or random.random() < player.habit:
                run, result = daily.play(player.id, player.skill)
                if not daily.day.is_void:
                    results[player.id].append(result)
                yield run

    def attendances() -> Iterator[tuple[Any, ...]]:
        for player_id, own in results.items():
            yield attendance_row(player_id, game, PlayedDays((each.on, PLAYED) for each in own))

    def entries() -> Iterator[tuple[Any, ...]]:
        for player_id, own in results.items():
            for period, standing in standings(GAMES[game], own, last).items():
                board = board_name(game, period)
                merits.append((board, merit_of(standing.sort_key)))
                yield player_id, board, *standing

    FormWindow.objects.update_or_create(game=game, defaults={"last": last})
    bulk.insert(Run, RUN_FIELDS, runs())
    bulk.insert(Attendance, ATTENDANCE_COLUMNS, attendances())
    bulk.insert(Entry, ("player_id", "board", *Standing._fields), entries())
    return merits
