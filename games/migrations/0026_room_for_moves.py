from typing import Any

from django.db import migrations


def leave_room(apps: Any, schema_editor: Any) -> None:
    # A move writes its run's row anew. If that fits on the same page, no index has to change.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE games_run SET (fillfactor = 80)")


class Migration(migrations.Migration):
    dependencies = [("games", "0025_attendances")]
    operations = [migrations.RunPython(leave_room, migrations.RunPython.noop)]
