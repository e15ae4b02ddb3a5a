from typing import Any

from django.dispatch import receiver

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, players_merged
from games.infra.signals import tidying
from games.rosters.actions.pupils import remove_unused_pupils
from games.rosters.models import Pupil


@receiver(players_merged)
def hand_over_pupils(guest: Player, account: Player, **_: Any) -> None:
    hand_over(Pupil.objects.filter(player=guest), account)
    guest.pupils_made.update(maker=account)


@receiver(data_wanted)
def export_rosters(player: Player, **_: Any) -> Sections:
    """A maker's download has no pupil's name, because those stay inside their league."""
    own = Pupil.objects.filter(player=player)
    return {
        "roster": section(own, "league__name", "made_at", "card_made_at"),
        "roster_accounts_made": section(player.pupils_made.all(), "league__name", "made_at"),
    }


@receiver(tidying)
def remove_pupils(**_: Any) -> int:
    return remove_unused_pupils()
