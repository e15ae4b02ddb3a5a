from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def list_devices(apps: Any, schema_editor: Any) -> None:
    """Give each account's sessions a row. Its browser is named when it is next used."""
    device, player = apps.get_model("games", "Device"), apps.get_model("games", "Player")
    sessions = apps.get_model("sessions", "Session").objects.filter(
        expire_date__gt=timezone.now(), device=None
    )
    accounts = set(map(str, player.objects.filter(is_guest=False).values_list("pk", flat=True)))
    decode = SessionStore().decode
    devices = [
        device(session_id=key, player_id=owner)
        for key, data in sessions.values_list("session_key", "session_data").iterator()
        if (owner := decode(data).get(SESSION_KEY)) in accounts
    ]
    device.objects.bulk_create(devices, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("games", "0021_site_and_accounts"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(list_devices, migrations.RunPython.noop)]
