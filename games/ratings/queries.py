from django.db.models import QuerySet
from django.utils import timezone

from games.infra.prepared import Prepared, Slot
from games.ratings.method import Rating
from games.ratings.models import RatedRun


def rated_runs(player_id: int | Slot, game: str | Slot) -> QuerySet[RatedRun]:
    """Newest first."""
    return RatedRun.objects.filter(player=player_id, game=game).order_by("-at", "-pk")


def rating_of(player_id: int, game: str) -> Rating | None:
    latest = latest_rated.first(player_id, game, most=1)
    return latest.rating_at(timezone.now()) if latest else None


@Prepared
def latest_rated(player_id: Slot, game: Slot, *, most: int) -> QuerySet[RatedRun]:
    return rated_runs(player_id, game).defer("puzzles")[:most]
