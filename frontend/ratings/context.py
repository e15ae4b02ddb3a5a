from typing import Any

from django.utils import timezone

from frontend.web import charts
from games.accounts.models import Player
from games.ratings.queries import latest_rated

CHARTED_RUNS = 60


def rating_context(player: Player, game: str) -> dict[str, Any]:
    """For `ratings/_rating.html`."""
    latest = latest_rated(player.pk, game, most=CHARTED_RUNS)
    values = [(timezone.localdate(row.at), round(row.value)) for row in reversed(latest)]
    return {
        "rating": latest[0].rating_at(timezone.now()) if latest else None,
        "rating_trend": charts.series(values) if len(values) > 1 else None,
    }
