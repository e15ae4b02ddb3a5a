from typing import Any

from django.dispatch import receiver

from games.accounts.signals import signing_up
from games.site.actions.invitations import admit


@receiver(signing_up)
def require_admission(invitation: str, **_: Any) -> None:
    admit(invitation)
