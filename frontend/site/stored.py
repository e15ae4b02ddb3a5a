"""What the Privacy page's list depends on. Each period comes from the code that keeps to it."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings

from games.accounts.actions.tidying import EXPIRED_TOKENS_KEPT, GUEST_IDLE_TIME
from games.accounts.models import REST, Player
from games.backups import copies
from games.pictures import actions as pictures
from games.providers.queries import provider_names
from games.reminders.actions.sending import GIVE_UP_AFTER
from games.reminders.models import Reminder
from games.site.queries import site_settings
from games.training.actions.misses import MISSES_KEPT
from games.trust.models import Hold


def stored_context() -> dict[str, Any]:
    # Browsers offer push only over HTTPS, or to a site on their own machine.
    is_plain_http = settings.FEWEST_PUBLIC_URL.startswith("http:")
    return {
        "site_settings": site_settings(),
        # What was stored before a feature was turned off is still there.
        "sends_mail": bool(settings.EMAIL_URL),
        "has_addresses": settings.EMAIL_URL or Player.objects.filter(email_key__gt="").exists(),
        "providers": list(provider_names().values()),
        "has_links": provider_names() or SocialAccount.objects.exists(),
        "judges_runs": settings.FEWEST_HOLD_SUSPECT_RUNS,
        "has_findings": settings.FEWEST_HOLD_SUSPECT_RUNS or Hold.objects.exists(),
        "limits_rates": settings.FEWEST_RATE_LIMITS,
        "logs_requests": settings.UVICORN["access_log"],
        "can_remind": not is_plain_http or Reminder.objects.exists(),
        "copy_days": copies.DAILY_DAYS if copies.makes_copies() else 0,
        "other_copy_days": copies.OTHER_DAYS,
        "guest_days": GUEST_IDLE_TIME.days,
        "name_days": REST.days,
        "token_days": EXPIRED_TOKENS_KEPT.days,
        "picture_days": pictures.KEPT_FOR.days,
        "reminder_days": GIVE_UP_AFTER.days,
        "misses_kept": MISSES_KEPT,
    }
