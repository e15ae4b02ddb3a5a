"""Three models get plainer names. Their tables and permissions stay as they are."""

from django.db import migrations
from django.db.migrations.operations.base import Operation


def rename(old: str, new: str) -> list[Operation]:
    # The table is named first, so that renaming the model leaves it alone.
    return [
        migrations.AlterModelTable(old, f"games_{old.lower()}"),
        migrations.RenameModel(old, new),
    ]


class Migration(migrations.Migration):
    dependencies = [("games", "0002_run_storage")]
    operations = [
        *rename("Ledger", "BoardVersion"),
        *rename("Tally", "ScoreCount"),
        *rename("Look", "StaffPreview"),
        migrations.AlterModelOptions("ScoreCount", {"default_permissions": ()}),
        migrations.AlterModelOptions(
            "StaffPreview",
            {
                "default_permissions": (),
                "permissions": [
                    ("add_look", "Can add staff preview"),
                    ("change_look", "Can change staff preview"),
                    ("delete_look", "Can delete staff preview"),
                    ("view_look", "Can view staff preview"),
                ],
            },
        ),
    ]
