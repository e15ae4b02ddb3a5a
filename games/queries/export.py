"""All that the site holds about one player, for them to download."""

from typing import Any

from django.utils import timezone

from games.actions.settling import settle_overdue
from games.history import played_puzzles
from games.models import Player, Run

# For each column that points at a player: its heading, and the fields that may be shown.
SECTIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "Token.player": ("tokens", ("label", "created_at")),
    "BarredName.player": ("barred_names", ("name", "barred_at")),
    "Entry.player": ("leaderboards", ("board", "points", "score", "time_ms")),
    "Membership.player": ("leagues", ("league__name", "joined_at")),
    "Seat.player": ("race_rooms", ("room__game", "room__created_at")),
    "Report.reporter": ("reports_made", ("name", "run", "reason", "created_at")),
    # Not the reason, whose words could give the reporter away.
    "Report.player": ("reports_received", ("name", "run", "created_at")),
    "Decision.player": ("decisions_received", ("measure", "reason", "at")),
    "Decision.moderator": ("decisions_made", ("measure", "at")),
    "SetAccess.player": ("secret_sets_seen", ("puzzle_set__game", "at")),
    "Look.player": ("secret_looks", ("subject", "first_at", "last_at")),
    "LogEntry.user": ("admin_changes", ("action_time", "content_type__model")),
    "Player_groups.player": ("groups", ("group__name",)),
    "Player_user_permissions.player": ("permissions", ("permission__name",)),
}


def export_player(player: Player) -> dict[str, Any]:
    settle_overdue(player.runs.all())
    runs = player.runs.select_related("puzzle_set", "day").order_by("begins_at")
    export: dict[str, Any] = {
        "exported_at": timezone.now(),
        "name": player.name,
        "guest": player.is_guest,
        "staff": player.is_staff,
        "email": player.email,
        "created_at": player.created_at,
        "last_sign_in": player.last_login,
        "runs": [_run(run) for run in runs.iterator(chunk_size=100)],
    }
    for key in Player.foreign_keys():
        if section := SECTIONS.get(f"{key.model.__name__}.{key.name}"):
            heading, fields = section
            rows = key.model._base_manager.filter(**{key.name: player}).values(*fields)
            export[heading] = [_with_plain_names(row) for row in rows]
    return export


def _with_plain_names(row: dict[str, Any]) -> dict[str, Any]:
    return {field.rpartition("__")[2]: value for field, value in row.items()}


def _run(run: Run) -> dict[str, Any]:
    """Of its set, only the puzzles that the player has seen and finished with."""
    return {
        "id": run.id,
        "game": run.game,
        "mode": run.mode,
        "day": run.day.date if run.day else None,
        "began_at": run.begins_at,
        "ended_at": run.ended_at,
        "phase": run.phase,
        "score": run.score,
        "time_ms": run.time_ms,
        "verdict": run.verdict or None,
        "verdict_reason": run.verdict_reason or None,
        "puzzles": [
            {
                "puzzle": result.attempt.description,
                "outcome": result.outcome,
                "time_ms": result.time_ms,
                "moves": [
                    {"move": move, "at_ms": at_ms}
                    for move, at_ms in zip(result.attempt.moves, move_times_ms, strict=True)
                ],
            }
            for result, move_times_ms in played_puzzles(run.course(), run.events())
        ],
    }
