from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted
from games.leaderboards.signals import boards_changed
from games.medals.actions import note_changes


@receiver(boards_changed)
def reconsider_medals(boards: Iterable[str], **_: Any) -> None:
    note_changes(boards)


@receiver(data_wanted)
def export_awards(player: Player, **_: Any) -> Sections:
    return {"medals": section(player.awards.all(), "game", "period", "kind")}
