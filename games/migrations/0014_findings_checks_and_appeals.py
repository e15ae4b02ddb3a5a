import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_job_scheduled_at"),
    ]

    operations = [
        migrations.CreateModel(
            name="CheckTry",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="check_try",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                ("passed", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="FreshPlay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("level", models.FloatField()),
                ("hardest_par", models.PositiveSmallIntegerField()),
                ("played_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hold",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                (
                    "finding",
                    models.CharField(
                        choices=[("clear", "clear"), ("confirm", "confirm"), ("hold", "hold")],
                        max_length=10,
                    ),
                ),
                ("level", models.FloatField()),
                ("hardest_par", models.PositiveSmallIntegerField()),
                ("reasons", models.JSONField(help_text="Each is a code and its figures.")),
                (
                    "confirmed_at",
                    models.DateTimeField(
                        blank=True, help_text="When a check was passed.", null=True
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="player",
            name="is_vouched_for",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A moderator has excused them from checks.",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[("complaint", "Complaint"), ("appeal", "Appeal"), ("pattern", "Pattern")],
                db_default="complaint",
                default="complaint",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter_told",
            field=models.BooleanField(
                db_default=False, default=False, help_text="They have seen that it led to action."
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="browser",
            field=models.UUIDField(
                blank=True, help_text="The cookie of the browser that began a daily.", null=True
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
                    ("remove_all", "Removed all of a player’s runs"),
                    ("vouch", "Vouched for a player"),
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
            model_name="run",
            name="mode",
            field=models.CharField(
                choices=[
                    ("daily", "Daily"),
                    ("practice", "Practice"),
                    ("archive", "Archive"),
                    ("race", "Race"),
                    ("ghost", "Ghost"),
                    ("test", "Test"),
                    ("check", "Check"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("browser__isnull", False)),
                fields=["browser", "day"],
                name="runs_of_a_browser",
            ),
        ),
        migrations.AddField(
            model_name="freshplay",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fresh_play",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="checktry",
            name="hold",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tries", to="games.hold"
            ),
        ),
        migrations.AddConstraint(
            model_name="freshplay",
            constraint=models.UniqueConstraint(
                fields=("player", "game"), name="one_fresh_play_a_game"
            ),
        ),
    ]
