from typing import Any

from django.db import migrations


def keep_logs_plain(apps: Any, schema_editor: Any) -> None:
    # Past 2 KB, PostgreSQL would otherwise unpack and compress a run's log again at every move.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE games_run SET (toast_tuple_target = 8160)")


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(keep_logs_plain, migrations.RunPython.noop)]
