"""Noting in a browser's session that it has shown a factor."""

from allauth.mfa.models import Authenticator
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.actions.signing_in import sign_in
from games.accounts.actions.signing_out import renew_session
from games.accounts.models import Player
from games.accounts.proofs import FACTOR, record_proof


def note_shown(request: HttpRequest, player: Player, factor: Authenticator) -> None:
    """The cookie is replaced, so that a copy taken earlier gains nothing."""
    record_proof(request, player, FACTOR, id=factor.pk)
    renew_session(request, player)


def note_used(factor: Authenticator) -> None:
    Authenticator.objects.filter(pk=factor.pk).update(last_used_at=timezone.now())


def sign_in_by_passkey(request: HttpRequest, passkey: Authenticator, *, leave_runs: bool) -> None:
    sign_in(request, passkey.user, leave_runs=leave_runs)
    record_proof(request, passkey.user, FACTOR, id=passkey.pk)
    note_used(passkey)
