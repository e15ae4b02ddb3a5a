import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_submissions"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="bans_lifted",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="email_key",
            field=models.TextField(db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="folded_name",
            field=games.accounts.models.FoldedNameField(
                db_default="", db_index=True, default="", editable=False
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="measure",
            field=models.CharField(
                choices=[
                    ("hold", "Held a run"),
                    ("clear", "Cleared a run"),
                    ("remove", "Removed a run"),
                    ("ban", "Banned a player"),
                    ("unban", "Unbanned a player"),
                    ("rename", "Forced a rename"),
                    ("bar", "Barred a name"),
                    ("unbar", "Lifted the bar on a name"),
                    ("void", "Voided a day"),
                    ("dismiss", "Closed a report"),
                    ("reset", "Made a password link"),
                    ("roles", "Changed roles"),
                    ("undo", "Undid a decision"),
                ],
                max_length=10,
                verbose_name="what",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="name_key",
            field=models.TextField(db_index=True, editable=False),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("name_key", models.TextField(db_index=True, editable=False)),
                ("freed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
