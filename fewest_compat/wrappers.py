"""Names that an earlier release had in `games`, as wrappers over what replaced them."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, ManyToOneRel, Model, QuerySet

from games import routing
from games.accounts import api as accounts_api
from games.accounts.models import Player
from games.accounts.queries.export import export_account, export_sections
from games.dailies.models import Day, PuzzleSet
from games.infra.notifications import Hub, notify
from games.leaderboards import feeds
from games.leaderboards.actions.versions import RowChange, record_bulk_load, record_changes
from games.races.actions.finishing import finish_race_if_done, lock_unfinished_race
from games.races.models import Race
from games.races.queries.races import Racer
from games.races.queries.races import racers_of as racers_by_race
from games.runs.actions.settling import settle_day, settle_overdue
from games.runs.api import me
from games.runs.models import Run
from games.runs.queries import archive

player_routes = [*accounts_api.urlpatterns, *me.urlpatterns]
leaderboard_sockets = [
    each for each in routing.urlpatterns if "/leaderboards/" in str(each.pattern)
]
room_sockets = [each for each in routing.urlpatterns if "/rooms/" in str(each.pattern)]

PACE_SETTER_MS_A_MOVE = 3000
PACE_SETTER_STOPS_MS = 240_000

SECTIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "Token.player": ("tokens", ("label", "created_at")),
    "BarredName.player": ("barred_names", ("name", "barred_at")),
    "Entry.player": ("leaderboards", ("board", "points", "score", "time_ms")),
    "Membership.player": ("leagues", ("league__name", "joined_at")),
    "Seat.player": ("race_rooms", ("room__game", "room__created_at")),
    "Report.reporter": ("reports_made", ("name", "run", "reason", "created_at")),
    "Report.player": ("reports_received", ("name", "run", "created_at")),
    "Decision.player": ("decisions_received", ("measure", "reason", "at")),
    "Decision.moderator": ("decisions_made", ("measure", "at")),
    "SetAccess.player": ("secret_sets_seen", ("puzzle_set__game", "at")),
    "Look.player": ("secret_looks", ("subject", "first_at", "last_at")),
    "LogEntry.user": ("admin_changes", ("action_time", "content_type__model")),
    "Player_groups.player": ("groups", ("group__name",)),
    "Player_user_permissions.player": ("permissions", ("permission__name",)),
}


def announce(topic: str, *, unhurried: bool = False) -> None:
    notify(topic, debounce=unhurried)


def send(self: Hub, topic: str, *, unhurried: bool = False) -> None:
    self.publish(topic, debounce=unhurried)


def book(shifts: Sequence[RowChange]) -> None:
    record_changes(shifts)


def book_in_bulk(tallies: Mapping[tuple[str, int], int]) -> None:
    record_bulk_load(tallies)


def _foreign_keys(cls: type[Player]) -> list["ForeignKey[Any, Any]"]:
    relations = cls._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, ManyToOneRel)]


foreign_keys: Any = classmethod(_foreign_keys)


def export_player(player: Player) -> dict[str, Any]:
    settle_overdue(player.runs.all())
    sections = {heading: list(rows) for heading, rows in export_sections(player).items()}
    return export_account(player) | sections


def ranked_runs(day: Day) -> QuerySet[Run]:
    settle_day(day)
    return Run.objects.ranked().filter(day=day)


def ended_runs(player: Player | None, days: QuerySet[Day]) -> list[Run]:
    settle_overdue(Run.objects.filter(player=player))
    return archive.ended_runs(player, days)


def yesterdays_runs(player: Player | None) -> list[Run]:
    settle_overdue(Run.objects.filter(player=player))
    return archive.yesterdays_runs(player)


def racers_of(races: Collection[Race]) -> dict[int, list[Racer]]:
    settle_overdue(Run.objects.filter(race__in=races))
    racers = racers_by_race(races)
    return {race.puzzle_set_id: racers[race.pk] for race in races}


def hold_unfinished_race(puzzle_set_id: int) -> bool:
    for race in Race.objects.filter(puzzle_set=puzzle_set_id):
        lock_unfinished_race(race.pk)
    return not PuzzleSet.objects.get(pk=puzzle_set_id).is_public


def end_race_if_all_done(puzzle_set_id: int) -> None:
    for race in Race.objects.filter(puzzle_set=puzzle_set_id):
        finish_race_if_done(race.pk)


class Feed:
    """A view of one of the feeds that a process now polls together."""

    running: ClassVar[dict[tuple[str, str], feeds.Feed]] = feeds.feeds.by_board

    def __init__(self, game: str, board: str) -> None:
        self.key, self._news = (game, board), asyncio.Event()
        self.refusal: BaseException | None = None
        self.first_read = asyncio.Event()
        self._feed = feeds.feeds.join(game, board, self._news)
        self._feed.first_read.add_done_callback(self._on_first_read)

    @classmethod
    def join(cls, game: str, board: str, news: asyncio.Event) -> "Feed":
        feed = cls(game, board)
        feeds.feeds.join(game, board, news)
        feed.leave(feed._news)
        return feed

    @property
    def frame(self) -> str:
        return self._feed.frame

    def leave(self, news: asyncio.Event) -> None:
        feeds.feeds.leave(self._feed, news)

    def _on_first_read(self, read: "asyncio.Future[None]") -> None:
        self.refusal = read.exception()
        self.first_read.set()


def insert_new(row: Model, *, unless_taken: bool = False) -> bool:
    try:
        with transaction.atomic():
            row.save(force_insert=True)
    except IntegrityError:
        if unless_taken:
            return False
        raise
    return True
