import secrets

from games.accounts.queries.callers import credential_of
from games.reminders.actions.devices import turn_on
from games.reminders.services import known_address
from games.reminders.subscriptions import Subscription
from games.reminders.tasks import find_due_reminders
from stack.push_service import Device
from tests.support.jobs import run_jobs


def give_reminder(player, client=None, device=None, hour=18, zone="UTC"):
    """Without a device, it names a service that is not listed, so that nothing is ever sent."""
    device = device or Device("http://127.0.0.1:0")
    address = known_address(device.endpoint)
    subscription = Subscription(
        address.service if address else "none", device.endpoint, **device.keys
    )
    credential = credential_of(client.session) if client else secrets.token_hex(8)
    return turn_on(player, credential, subscription, hour, zone)


def send_due():
    find_due_reminders()
    run_jobs()
