from typing import Any

from django.dispatch import receiver

from games.accounts.signals import signing_up
from games.site.actions.invitations import admit
from games.site.queries import site_settings
from games.words.signals import site_name_wanted


@receiver(signing_up)
def require_admission(invitation: str, **_: Any) -> None:
    admit(invitation)


@receiver(site_name_wanted)
def give_site_name(**_: Any) -> str:
    return site_settings().name
