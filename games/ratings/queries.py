from django.db.models import QuerySet
from django.utils import timezone

from games.ratings.method import Rating
from games.ratings.models import RatedRun


def rated_runs(player_id: int, game: str) -> QuerySet[RatedRun]:
    """Newest first."""
    return RatedRun.objects.filter(player=player_id, game=game).order_by("-at", "-pk")


def rating_of(player_id: int, game: str) -> Rating | None:
    latest = rated_runs(player_id, game).first()
    return latest.rating_at(timezone.now()) if latest else None
