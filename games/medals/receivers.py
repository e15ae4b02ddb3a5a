from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from games.leaderboards.signals import boards_changed
from games.medals.actions import note_changes


@receiver(boards_changed)
def reconsider_medals(boards: Iterable[str], **_: Any) -> None:
    note_changes(boards)
