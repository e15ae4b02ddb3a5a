from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.dailies.models import Day, Event
from games.infra.schedule import every
from games.trust.difficulties import rate_day

_AHEAD = timedelta(hours=1)


@every(seconds=600)
def rate_days() -> int:
    """Work out the difficulties of open days and the next, so that no run's ending has to."""
    if not settings.FEWEST_HOLD_SUSPECT_RUNS:
        return 0
    now = timezone.now()
    soon = Q(opens_at__lte=now + _AHEAD, closes_at__gt=now)
    return sum(map(rate_day, [*Day.objects.filter(soon), *Event.objects.filter(soon)]))
