"""Showing that an address is the player's own. allauth keeps that, and signs the links.

An address with no row in allauth's table is unverified, as are all that earlier releases stored.
"""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext_noop

from games.accounts.actions.mail import TRIED_FOR, deliver
from games.accounts.addresses import address_key
from games.accounts.login_limits import digest
from games.accounts.models import Player
from games.infra.jobs import Queue, job
from games.web.limits import Limit

FROM_ONE_NETWORK = Limit(
    "requests to verify",
    most=300,
    seconds=3600,
    refusal=gettext_noop("Too many requests to verify from your address."),
)
BY_ONE_PLAYER = Limit(
    "requests to verify an address",
    most=10,
    seconds=3600,
    refusal=gettext_noop("Too many requests to verify an address."),
)
TO_ONE_INBOX = Limit(
    "mails to that address",
    most=5,
    seconds=3600,
    refusal=gettext_noop("Too many mails to that address."),
)


def request_verification(request: HttpRequest, player: Player, origin: str) -> None:
    """Mail the player's address a link that starts with `origin`."""
    FROM_ONE_NETWORK.spend(request)
    BY_ONE_PLAYER.spend_for(str(player.pk))
    TO_ONE_INBOX.spend_for(digest(address_key(player.email)))
    with transaction.atomic():
        locked = Player.objects.lock(player.pk)
        if locked and locked.email:
            send_verification_mail.enqueue(address_row(locked).pk, origin, get_language() or "")


def address_row(player: Player) -> EmailAddress:
    """A link names this row, which goes when the address changes. Call with the player locked."""
    row, _ = EmailAddress.objects.get_or_create(user=player, email=player.email, primary=True)
    return row


def mark_verified(address: EmailAddress) -> None:
    # Saving the row would bring it back, if the player has just changed their address.
    EmailAddress.objects.filter(pk=address.pk).update(verified=True)


@job(Queue.MAIL, give_up_after=TRIED_FOR)
def send_verification_mail(address_id: int, origin: str, language: str = "") -> None:
    waiting = EmailAddress.objects.filter(pk=address_id, verified=False, user__is_banned=False)
    if address := waiting.select_related("user").first():
        path = reverse("verify-email", args=[EmailConfirmationHMAC(address).key])
        deliver(address.user, address.email, "verify", language, link=origin + path)
