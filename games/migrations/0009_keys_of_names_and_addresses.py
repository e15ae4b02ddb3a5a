"""Works out each player's keys again, now that case is ignored in every script."""

from typing import Any

from django.db import migrations

from games.accounts.addresses import address_key
from games.accounts.names import folded_name, name_key

BATCH = 5000


def store_keys(apps: Any, schema_editor: Any) -> None:
    players, last = apps.get_model("games", "Player").objects.order_by("pk"), 0
    while rows := list(players.filter(pk__gt=last).values_list("pk", "name", "email")[:BATCH]):
        keys = [
            (name_key(name), folded_name(name), email and address_key(email), pk)
            for pk, name, email in rows
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE games_player SET name_key = %s, folded_name = %s, email_key = %s"
                " WHERE id = %s",
                keys,
            )
        last = rows[-1][0]
    for barred in apps.get_model("games", "BarredName").objects.all():
        barred.name_key = name_key(barred.name)
        barred.save(update_fields=["name_key"])


class Migration(migrations.Migration):
    dependencies = [("games", "0008_resting_names_and_folded_keys")]
    operations = [migrations.RunPython(store_keys, migrations.RunPython.noop)]
