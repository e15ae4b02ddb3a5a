"""Mailing a link that sets a new password."""

from django.db import transaction
from django.utils.translation import get_language

from games.accounts.actions.mail import TRIED_FOR, deliver
from games.accounts.actions.passwords import reset_path
from games.accounts.models import Player
from games.accounts.queries.inboxes import accounts_at
from games.infra.jobs import Queue, job


def request_reset(email: str, origin: str, query: str = "") -> None:
    """Mail each account at the address a link that starts with `origin` and ends with `query`.

    Even finding the accounts is left to a job, so that the time taken shows nothing of them.
    """
    find_accounts_to_reset.enqueue(email, origin, query, get_language() or "")


@job()
@transaction.atomic
def find_accounts_to_reset(email: str, origin: str, query: str = "", language: str = "") -> None:
    for account in accounts_at(email):
        send_reset_mail.enqueue(account.pk, account.email, origin, query, language)


@job(Queue.MAIL, give_up_after=TRIED_FOR)
def send_reset_mail(
    player_id: int, email: str, origin: str, query: str = "", language: str = ""
) -> None:
    """The link is made only now, so that no row ever holds one."""
    if account := Player.objects.filter(pk=player_id, email=email, is_banned=False).first():
        deliver(account, email, "reset", language, link=origin + reset_path(account) + query)
