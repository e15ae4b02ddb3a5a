from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts.actions.passwords import set_email
from games.accounts.actions.verifying import address_row, mark_verified


def verify(player, email, is_verified=True):
    set_email(player, email)
    row = address_row(player)
    if is_verified:
        mark_verified(row)


def give_ways_in(player):
    verify(player, "player@example.com")
    player.socialaccount_set.create(provider="school", uid="1")
    player.authenticator_set.create(type=Authenticator.Type.TOTP, data={"secret": "hush"})
    session = Session.objects.create(session_key="key", expire_date=timezone.now() + timedelta(1))
    player.devices.create(session=session)
