from typing import Any

from django.dispatch import receiver

from games.infra.signals import tidying
from games.web.submissions import remove_old_submissions


@receiver(tidying)
def remove_submissions(**_: Any) -> int:
    return remove_old_submissions()
