from datetime import timedelta

from django.utils import timezone

from games.dailies.models import Day, Event
from games.dailies.queries import opened_set
from games.infra.schedule import every
from games.review.summarising import complete_field


@every(seconds=3600)
def complete_fields() -> int:
    """Ready the fields that most reviews ask for: of today, yesterday and the site's events."""
    now = timezone.now()
    lately = {"opens_at__lte": now, "closes_at__gt": now - timedelta(days=1)}
    contests = [*Day.objects.filter(**lately), *Event.objects.filter(**lately, is_site_wide=True)]
    return sum(complete_field(opened_set(contest)) for contest in contests)
