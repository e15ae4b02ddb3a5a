"""The reads behind every arrival at the daily, which the whole crowd makes at once.

The ORM takes four times as long to build one of these queries as it takes to run, so they are SQL.
"""

from datetime import datetime
from functools import lru_cache

from games.models import Day, Player, PuzzleSet, Run, Token


def token_with_player(digest: str) -> Token | None:
    sql = """
        SELECT player.*, token.id AS token_id FROM games_token AS token
        JOIN games_player AS player ON player.id = token.player_id WHERE token.digest = %s
    """
    for player in Player.objects.raw(sql, [digest]):
        return Token(pk=player.token_id, player=player, digest=digest)  # type: ignore[attr-defined]
    return None


def latest_opened_day(game: str, now: datetime) -> Day | None:
    sql = "SELECT * FROM games_day WHERE game = %s AND opens_at <= %s ORDER BY date DESC LIMIT 1"
    return next(iter(Day.objects.raw(sql, [game, now])), None)


def day_by_id(day_id: int) -> Day:
    (day,) = Day.objects.raw("SELECT * FROM games_day WHERE id = %s", [day_id])
    return day


def counting_run(player: Player, day: Day) -> Run | None:
    sql = "SELECT * FROM games_run WHERE player_id = %s AND day_id = %s AND counting"
    return next(iter(Run.objects.raw(sql, [player.pk, day.pk])), None)


def opened_set(day: Day) -> PuzzleSet:
    """An opened day's set, which can no longer change. It is shared, so only read it."""
    return _committed_set(day.puzzle_set_id, day.commitment)


@lru_cache(maxsize=16)
def _committed_set(puzzle_set_id: int, commitment: str) -> PuzzleSet:
    return PuzzleSet.objects.get(pk=puzzle_set_id)
