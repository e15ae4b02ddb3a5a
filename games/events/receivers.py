from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted
from games.events.actions.tidying import remove_abandoned_events
from games.infra.signals import tidying


@receiver(data_wanted)
def export_events(player: Player, **_: Any) -> Sections:
    return {
        "events_made": section(player.events_made.all(), "id", "title", "created_at"),
        "extra_time": section(player.extra_times.all(), "event", "clock_percent"),
    }


@receiver(tidying)
def remove_events_of_deleted_leagues(**_: Any) -> int:
    return remove_abandoned_events()
