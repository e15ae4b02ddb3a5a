"""Turning a browser's reminder on and off, and keeping it with that browser's player."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.errors import NotFoundError, UnknownCallerError
from games.infra.deleting import delete_in_batches
from games.reminders.models import Reminder
from games.reminders.queries import reminders_of
from games.reminders.subscriptions import Subscription
from games.reminders.times import next_turn

MOST_DEVICES = 10
_KEPT_AFTER_SIGNING_OUT = timedelta(minutes=5)


@transaction.atomic
def turn_on(
    player: Player,
    credential: str,
    subscription: Subscription,
    hour: int,
    time_zone: str,
    language: str = "",
) -> Reminder:
    """Set this browser's reminder. It replaces any that the browser had, for any player."""
    locked = Player.objects.lock(player.pk)
    if locked is None or locked.is_banned:
        raise UnknownCallerError(_("This player has just been signed out."))
    here = Q(player=player, credential=credential)
    earlier = list(
        Reminder.objects.filter(here | Q(endpoint=subscription.endpoint))
        .select_for_update()
        .order_by("pk")
    )
    own = (each for each in earlier if (each.player_id, each.credential) == (player.pk, credential))
    reminder = next(own, None) or Reminder(player=player, credential=credential)
    Reminder.objects.filter(pk__in=[each.pk for each in earlier if each is not reminder]).delete()
    dates = [each.reminded_on for each in earlier if each.reminded_on]
    reminder.reminded_on = max(dates, default=None)
    reminder.service, reminder.endpoint, reminder.p256dh, reminder.auth = subscription
    reminder.refusals, reminder.changed_at = 0, timezone.now()
    reminder.language = language or reminder.language
    # Saving the same hour again must not skip a reminder that is due just now.
    if reminder.due_at is None or (reminder.hour, reminder.time_zone) != (hour, time_zone):
        reminder.hour, reminder.time_zone = hour, time_zone
        _schedule(reminder)
    reminder.save()
    _keep_newest(player)
    return reminder


@transaction.atomic
def renew(
    player: Player, credential: str, subscription: Subscription, time_zone: str, language: str = ""
) -> None:
    """Follow a browser to a new subscription, time zone or language. It turns no reminder on."""
    Player.objects.lock(player.pk)
    reminder = reminders_of(player).filter(credential=credential).select_for_update().first()
    if reminder is None:
        raise NotFoundError(_("This browser has no reminder."))
    turn_on(player, credential, subscription, reminder.hour, time_zone, language)


def stop(reminder_id: int) -> None:
    Reminder.objects.filter(pk=reminder_id).delete()


def stop_elsewhere(player: Player, credential: str) -> None:
    player.reminders.exclude(credential=credential).delete()


def suspend(player: Player, credential: str | None, keep: str | None) -> None:
    """Silence the reminders of sessions that have ended.

    They are not deleted yet, because signing up or in also ends a session on its way to the next.
    """
    ended = Reminder.objects.filter(player=player.pk).exclude(credential=keep or "")
    if credential:
        ended = ended.filter(credential=credential)
    ended.update(due_at=None, changed_at=timezone.now())


@transaction.atomic
def resume(player: Player, old_credential: str, credential: str) -> None:
    """Carry a browser's reminder into its next session, if that is the same player's."""
    for reminder in player.reminders.filter(credential=old_credential).select_for_update():
        reminder.credential = credential
        _schedule(reminder)
        reminder.save()


def hand_over_reminders(guest: Player, account: Player) -> None:
    hand_over(guest.reminders.all(), account)
    _keep_newest(account)


def remove_signed_out() -> int:
    long_enough = timezone.now() - _KEPT_AFTER_SIGNING_OUT
    return delete_in_batches(Reminder.objects.filter(due_at=None, changed_at__lt=long_enough))


def _schedule(reminder: Reminder) -> None:
    now = timezone.now()
    reminder.due_at = next_turn(reminder.hour, reminder.time_zone, now, reminder.reminded_on).at


def _keep_newest(player: Player) -> None:
    oldest = player.reminders.order_by("-changed_at", "-pk")[MOST_DEVICES:]
    Reminder.objects.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()
