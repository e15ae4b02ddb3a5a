"""Keeps a player's leaderboard entries equal to what their ranked runs say."""

from datetime import date

from django.db import transaction

from games.models import Entry, Player
from games.models.leaderboards import sort_key
from games.rules import GAMES


@transaction.atomic
def refresh_standings(player: Player, game: str | None = None, on: date | None = None) -> None:
    """Call after any change to which of the player's runs rank. Game and date narrow the work."""
    Player.objects.lock(player.pk)
    for rules in [GAMES[game]] if game else GAMES.values():
        runs = player.runs.ranked().filter(game=rules.name)
        entries = player.entries.filter(board__startswith=f"{rules.name}/{on or ''}")
        entries.delete()
        Entry.objects.bulk_create(
            Entry(
                board=f"{rules.name}/{day}",
                player=player,
                sort_key=sort_key(rules.merit(score), time_ms),
                points=rules.points(score),
                time_ms=time_ms,
                score=score,
                run_id=run_id,
            )
            for run_id, day, score, time_ms in (
                runs.filter(day__date=on) if on else runs
            ).values_list("pk", "day__date", "score", "time_ms")
        )
