"""Mailing a link that sets a new password."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string

from games.accounts.actions.passwords import reset_path
from games.accounts.addresses import deliverable
from games.accounts.models import Player
from games.accounts.queries.inboxes import accounts_at
from games.infra.jobs import Queue, job

logger = logging.getLogger(__name__)

_PERMANENT_FAILURE = 500


def request_reset(email: str, origin: str, query: str = "") -> None:
    """Mail each account at the address a link that starts with `origin` and ends with `query`.

    Even finding the accounts is left to a job, so that the time taken shows nothing of them.
    """
    find_accounts_to_reset.enqueue(email, origin, query)


@job()
@transaction.atomic
def find_accounts_to_reset(email: str, origin: str, query: str = "") -> None:
    for account in accounts_at(email):
        send_reset_mail.enqueue(account.pk, account.email, origin, query)


@job(Queue.MAIL, give_up_after=timedelta(days=1))
def send_reset_mail(player_id: int, email: str, origin: str, query: str = "") -> None:
    """The link is made only now, so that no row ever holds one."""
    if account := Player.objects.filter(pk=player_id, email=email, is_banned=False).first():
        context = {"name": account.name, "link": origin + reset_path(account) + query}
        subject = render_to_string("accounts/reset_subject.txt").strip()
        body = render_to_string("accounts/reset_mail.txt", context)
        try:
            send_mail(subject, body, None, [deliverable(email)])
        except SMTPRecipientsRefused as refusal:
            [(code, _)] = refusal.recipients.values()
            if code < _PERMANENT_FAILURE:
                raise
            logger.warning("The mail server refuses player %d's address (%d)", player_id, code)
