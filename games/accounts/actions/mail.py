"""Sending mail, always from a job. Notices go to verified addresses only."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext_noop, override

from games.accounts.addresses import deliverable
from games.accounts.models import Player
from games.accounts.queries.inboxes import has_verified_address
from games.errors import TooManyError
from games.infra.jobs import Queue, job
from games.infra.language import isolate
from games.web.limits import Limit

logger = logging.getLogger(__name__)

TRIED_FOR = timedelta(days=1)
NOTICES = Limit("notices", most=10, seconds=3600, refusal=gettext_noop("Too many notices."))
_PERMANENT_FAILURE = 500


def deliver(account: Player, email: str, kind: str, language: str = "", **context: str) -> None:
    """For a job to call. The templates are accounts/KIND_subject.txt and KIND_mail.txt.

    `language` is that of the request which caused the mail. The account's own choice comes first.
    """
    with override(account.language or language or settings.LANGUAGE_CODE):
        context["player"] = isolate(account.name)
        subject = " ".join(render_to_string(f"accounts/{kind}_subject.txt", context).split())
        body = render_to_string(f"accounts/{kind}_mail.txt", context)
    try:
        send_mail(subject, body, None, [deliverable(email)])
    except SMTPRecipientsRefused as refusal:
        [(code, _)] = refusal.recipients.values()
        if code < _PERMANENT_FAILURE:
            raise
        logger.warning("The mail server refuses player %d's address (%d)", account.pk, code)


def tell_of_change(account: Player, change: str, provider: str = "") -> None:
    """Warn the owner that the ways into their account have changed. notice_mail.txt words each."""
    if settings.EMAIL_URL and has_verified_address(account):
        try:
            NOTICES.spend_for(str(account.pk))
        except TooManyError:
            return  # They have been warned, and the change itself must not fail.
        send_notice_mail.enqueue(account.pk, account.email, change, provider, get_language() or "")


@job(Queue.MAIL, give_up_after=TRIED_FOR)
def send_notice_mail(
    player_id: int, email: str, change: str, provider: str, language: str = ""
) -> None:
    """It goes to the address of that moment, since the change may have been to replace it."""
    if account := Player.objects.filter(pk=player_id, is_banned=False).first():
        origin = settings.FEWEST_PUBLIC_URL
        deliver(account, email, "notice", language, change=change, provider=provider, origin=origin)
