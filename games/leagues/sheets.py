from django.http import HttpResponse

from games.leaderboards.actions.settling import settled_leaderboard
from games.leagues.models import MAX_MEMBERS, League
from games.web.spreadsheets import Extension, table_response

_COLUMNS = ("rank", "name", "points", "score", "time_ms")


def league_sheet(
    league: League, game: str, board: str, extension: Extension = "csv"
) -> HttpResponse:
    """The whole of one of a league's leaderboards, as a download. A roster adds a column."""
    leaderboard = settled_leaderboard(game, board, league)
    rows = leaderboard.page_after(limit=MAX_MEMBERS).rows
    columns = (*_COLUMNS, "listed_name") if league.listed_names() else _COLUMNS
    return table_response(
        f"{game}-{leaderboard.period.slug}",
        extension,
        columns,
        ([getattr(row, column) for column in columns] for row in rows),
    )
