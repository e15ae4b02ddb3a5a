from typing import Any

from django.dispatch import receiver

from games.accounts.signals import sign_up_asked, signing_up
from games.site.actions.invitations import admit
from games.site.queries import admitting_invitation, site_settings
from games.words.signals import site_name_wanted


@receiver(sign_up_asked)
def refuse_early(invitation: str, **_: Any) -> None:
    admitting_invitation(invitation)


@receiver(signing_up)
def require_admission(invitation: str, **_: Any) -> None:
    admit(invitation)


@receiver(site_name_wanted)
def give_site_name(**_: Any) -> str:
    return site_settings().name
