"""Noting where an account is signed in, and signing it out there."""

from contextlib import suppress

from django.contrib.auth import SESSION_KEY
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.actions.signing_out import disconnect
from games.accounts.models import Player
from games.accounts.queries.callers import credential_of, visitor
from games.devices.models import Device
from games.devices.user_agents import browser_and_system
from games.web.sessions import SessionStore


def note_device(request: HttpRequest) -> None:
    """List the request's browser, if it is an account's. One that is listed costs no write."""
    session, player = request.session, visitor(request)
    # In the API the visitor may be a token's player, and not the cookie's.
    if player is None or player.is_guest or session.get(SESSION_KEY) != str(player.pk):
        return
    if session.session_key is None:
        session.save()
    listed = player.devices.filter(session=session.session_key).first()
    if listed and (listed.browser or listed.system):
        return
    browser, system = browser_and_system(request.headers.get("User-Agent", ""))
    if listed is None or browser or system:
        with suppress(IntegrityError):  # The session or the account has ended meanwhile.
            Device.objects.update_or_create(
                session_id=session.session_key,
                defaults={"player": player, "browser": browser, "system": system},
            )


@transaction.atomic
def end_devices(player: Player, devices: QuerySet[Device]) -> int:
    """Do to each of the player's devices what signing out there would. Returns how many."""
    Player.objects.lock(player.pk)
    keys = list(devices.filter(player=player).values_list("session", flat=True))
    for session in map(SessionStore, keys):
        credential = credential_of(session)
        session.delete()
        disconnect(player, credential)
    return len(keys)
