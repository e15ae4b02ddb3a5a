"""Staff are warned before they see secret puzzles, and each preview after that is logged."""

from django.http import HttpRequest

from games.curation.actions import previews
from games.curation.queries import has_seen
from games.dailies.models import Day, Event
from games.staff.base import staff


def may_show(request: HttpRequest, day: Day | Event, subject: str) -> bool:
    """Whether the day's puzzles may be shown now. A POST is the answer to the warning."""
    if day.puzzle_set.is_public:
        return True
    agreed = request.method == "POST" and "look" in request.POST
    if not agreed and not has_seen(staff(request), day):
        return False
    previews.record_day_preview(staff(request), day, subject)
    return True


def has_finished(request: HttpRequest, day: Day | Event) -> bool:
    return day.runs.filter(player=staff(request), counting=True).exclude(ended_at=None).exists()
