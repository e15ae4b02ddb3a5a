import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_first_divisions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "credential",
                    models.CharField(help_text="Names the browser's session.", max_length=16),
                ),
                ("service", models.CharField(max_length=20)),
                ("endpoint", models.TextField(unique=True)),
                ("p256dh", models.CharField(help_text="The browser's public key.", max_length=100)),
                ("auth", models.CharField(help_text="The browser's secret.", max_length=30)),
                ("hour", models.PositiveSmallIntegerField()),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "due_at",
                    models.DateTimeField(blank=True, help_text="Empty once signed out.", null=True),
                ),
                (
                    "reminded_on",
                    models.DateField(
                        blank=True,
                        help_text="The player's own date when one was last sent.",
                        null=True,
                    ),
                ),
                (
                    "refusals",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="By its service, in a row."
                    ),
                ),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["service", "due_at"], name="due_reminders")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "credential"), name="one_reminder_a_session"
                    )
                ],
            },
        ),
    ]
