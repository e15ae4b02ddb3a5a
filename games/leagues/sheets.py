from django.http import HttpResponse

from games.leaderboards.actions.settling import settled_leaderboard
from games.leagues.models import MAX_MEMBERS, League
from games.web.spreadsheets import Extension, table_response

_COLUMNS = ("rank", "name", "points", "score", "time_ms")


def league_sheet(
    league: League, game: str, board: str, extension: Extension = "csv"
) -> HttpResponse:
    """The whole of one of a league's leaderboards, as a download."""
    leaderboard = settled_leaderboard(game, board, league)
    rows = leaderboard.page_after(limit=MAX_MEMBERS).rows
    return table_response(
        f"{game}-{leaderboard.period.slug}",
        extension,
        _COLUMNS,
        ([getattr(row, column) for column in _COLUMNS] for row in rows),
    )
