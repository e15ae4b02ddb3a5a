"""Removing what nobody will miss. Each action returns how many it removed."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts.models import REST, FormerName, Player, Token
from games.accounts.signals import activity_wanted
from games.infra.deleting import delete_in_batches
from games.infra.signals import ask

GUEST_IDLE_TIME = timedelta(days=30)
EXPIRED_TOKENS_KEPT = timedelta(days=7)
"""Meanwhile a program that still sends one is told why it fails."""


def remove_idle_guests() -> int:
    """Old guests in whom no feature sees a sign of life."""
    long_ago = timezone.now() - GUEST_IDLE_TIME
    idle = [~active for active in ask(activity_wanted, Player, since=long_ago)]
    return delete_in_batches(Player.objects.filter(*idle, is_guest=True, created_at__lt=long_ago))


def remove_expired_sessions() -> int:
    return delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))


def remove_expired_tokens() -> int:
    long_ago = timezone.now() - EXPIRED_TOKENS_KEPT
    return delete_in_batches(Token.objects.filter(expires_at__lt=long_ago))


def remove_rested_names() -> int:
    return delete_in_batches(FormerName.objects.filter(freed_at__lte=timezone.now() - REST))
