from typing import Any

from corsheaders.signals import check_request_enabled
from django.dispatch import receiver
from django.http import HttpRequest

from games.infra.signals import tidying
from games.web.cors import asks_for_public_read
from games.web.submissions import remove_old_submissions


@receiver(tidying)
def remove_submissions(**_: Any) -> int:
    return remove_old_submissions()


@receiver(check_request_enabled)
def allow_public_reads(request: HttpRequest, **_: Any) -> bool:
    return asks_for_public_read(request)
