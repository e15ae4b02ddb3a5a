"""Ranks from Redis: a sorted set a leaderboard, which readers bring up to date themselves.

Nothing that stores a score talks to Redis. A set holds its rows' packed places and, as its last
member, the stamp of the contents that it mirrors. A reader compares that with the database's stamp
and replays the changes in between. A set that cannot catch up is rebuilt, and until then, as while
Redis is away, the answer is None and the caller asks SQL.
"""

import logging
import threading
import time
from collections.abc import Iterable
from contextlib import nullcontext
from functools import cache
from itertools import islice

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet, Subquery
from redis import Redis, RedisError

from games.infra.cache import redis_client
from games.infra.prepared import Prepared, Slot
from games.leaderboards.models import BoardVersion, Change, Entry
from games.leaderboards.scoring import Place

logger = logging.getLogger(__name__)

REBUILT_IN_REQUEST = 2000
"""A leaderboard of more rows than this is rebuilt in the background."""
CHANGES_A_READ = 2000

REST_SECONDS = 5
"""How long Redis is left alone after a failure, so that readers do not each wait it out."""
_REBUILD_SECONDS = 120
_UNREAD_SECONDS = 2 * 24 * 60 * 60
_MEMBERS_A_COMMAND = 5000
_STAMP_KEY = (1 << 63) - 1  # Worse than any row's.

# A change applies only on the stamp that it came from, so readers may replay at the same time.
# It gives two counts if the set is at the wanted stamp, and otherwise the stamp that it is at.
_REPLAY_AND_COUNT = """
    local set = KEYS[1]
    for i = 5, #ARGV, 4 do
        if redis.call('ZREM', set, ARGV[i]) == 1 then
            redis.call('ZADD', set, 0, ARGV[i + 1])
            if ARGV[i + 2] ~= '' then redis.call('ZREM', set, ARGV[i + 2]) end
            if ARGV[i + 3] ~= '' then redis.call('ZADD', set, 0, ARGV[i + 3]) end
        end
    end
    redis.call('EXPIRE', set, ARGV[4])
    if not redis.call('ZSCORE', set, ARGV[1]) then return redis.call('ZRANGE', set, -1, -1) end
    return {
        redis.call('ZLEXCOUNT', set, '-', '(' .. ARGV[2]),
        redis.call('ZLEXCOUNT', set, '[' .. ARGV[2], '(' .. ARGV[3])
    }
"""
# The stamp is the first member of a new set, so if it is still there, no flush came in between.
_PUBLISH = """
    if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return end
    redis.call('UNLINK', KEYS[2])
    redis.call('RENAME', KEYS[1], KEYS[2])
    redis.call('EXPIRE', KEYS[2], ARGV[2])
"""


class RankIndex:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self._replay_and_count = self.redis.register_script(_REPLAY_AND_COUNT)
        self._publish = self.redis.register_script(_PUBLISH)
        self._resting_until = 0.0

    def locate(self, board: str, key: int, stamp: int | None = None) -> tuple[int, int] | None:
        """How many rows beat the sort key and how many equal it, or None if SQL must say.

        A caller that has just read the leaderboard's stamp saves a query by giving it.
        """
        if time.monotonic() < self._resting_until:
            return None
        try:
            return self._locate(board, key, stamp)
        except RedisError as error:
            logger.warning("Ranks come from SQL while Redis is away: %r", error)
            self._resting_until = time.monotonic() + REST_SECONDS
            return None

    def rebuild(self, board: str) -> None:
        """Build the set afresh beside the old one. Scores may arrive meanwhile."""
        # The stamp is read before the rows, so whatever the scan sees of later changes, replaying
        # them all in order ends in the right place.
        stamp = _stamp_member(BoardVersion.objects.get(board=board).stamp)
        draft = f"{_set_name(board)}:draft:{time.time_ns()}"
        rows = Entry.objects.filter(board=board).values_list("sort_key", "player")
        members = (Place(*row).pack() for row in rows.iterator(_MEMBERS_A_COMMAND))
        batch = [stamp]
        # PostgreSQL sends rows in chunks only within a transaction. On SQLite one would stop moves.
        with transaction.atomic() if connection.vendor == "postgresql" else nullcontext():
            while batch:
                pipeline = self.redis.pipeline(transaction=False)
                pipeline.zadd(draft, dict.fromkeys(batch, 0))
                pipeline.expire(draft, _REBUILD_SECONDS)
                pipeline.execute()
                batch = list(islice(members, _MEMBERS_A_COMMAND))
        self._publish([draft, _set_name(board)], [stamp, _UNREAD_SECONDS])

    def _locate(self, board: str, key: int, stamp: int | None) -> tuple[int, int] | None:
        # Redis is read first, so that its stamp is never newer than the database's.
        indexed = self._count(board, key, stamp or 0)
        if isinstance(indexed, tuple):
            return indexed
        version = board_version.first(board)
        if version is None:
            return None
        changes = [] if indexed in (None, version.stamp) else _changes_since(board, indexed)
        if indexed != version.stamp and not changes:
            self._start_rebuild(version)
            return None
        # Changes may run past the version as it was read, or, if there are many, stop short of it.
        reached = [change.to_stamp for change in changes]
        wanted = reached[-1] if version.stamp in reached else version.stamp
        counts = self._count(board, key, wanted, changes)
        return counts if isinstance(counts, tuple) else None

    def _count(
        self, board: str, key: int, wanted: int, changes: Iterable[Change] = ()
    ) -> tuple[int, int] | int | None:
        """The counts as of the wanted stamp, or else the set's own stamp, if there is a set."""
        bounds = [Place(key, 0).pack(), Place(key + 1, 0).pack()]
        replay = [member for change in changes for member in _members(change)]
        arguments: list[bytes | int] = [_stamp_member(wanted), *bounds, _UNREAD_SECONDS, *replay]
        match self._replay_and_count([_set_name(board)], arguments):
            case [ahead, tied]:
                return ahead, tied
            case [last]:
                return Place.unpack(last).player_id
        return None

    def _start_rebuild(self, version: BoardVersion) -> None:
        if not self.redis.set(_claim_name(version.board), 1, nx=True, ex=_REBUILD_SECONDS):
            return
        if version.size <= REBUILT_IN_REQUEST:
            self._rebuild_claimed(version.board)
        else:
            threading.Thread(target=self._rebuild_apart, args=[version.board], daemon=True).start()

    def _rebuild_claimed(self, board: str) -> None:
        try:
            self.rebuild(board)
        finally:
            self.redis.delete(_claim_name(board))

    def _rebuild_apart(self, board: str) -> None:
        try:
            self._rebuild_claimed(board)
        except (RedisError, DatabaseError) as error:
            logger.warning("The rank index of %s was not rebuilt: %r", board, error)
        finally:
            connection.close()


def rank_index() -> RankIndex | None:
    """This process's index, if the site has Redis."""
    return _index_on(redis_client()) if settings.REDIS_URL else None


@cache
def _index_on(redis: Redis) -> RankIndex:
    return RankIndex(redis)


def _set_name(board: str) -> str:
    return f"ranks:{board}"


def _claim_name(board: str) -> str:
    return f"ranks:{board}:rebuilding"


def _stamp_member(stamp: int) -> bytes:
    return Place(_STAMP_KEY, stamp).pack()


@Prepared
def board_version(board: Slot) -> QuerySet[BoardVersion]:
    return BoardVersion.objects.filter(board=board)


@Prepared
def _changes_since(board: Slot, stamp: Slot) -> QuerySet[Change]:
    changes = Change.objects.filter(board=board)
    first = changes.filter(from_stamp=stamp).values("pk")[:1]
    return changes.filter(pk__gte=Subquery(first)).order_by("pk")[:CHANGES_A_READ]


def _members(change: Change) -> list[bytes]:
    keys = (change.old_key, change.new_key)
    rows = [b"" if key is None else Place(key, change.player_id).pack() for key in keys]
    return [_stamp_member(change.from_stamp), _stamp_member(change.to_stamp), *rows]
