import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.dailies.models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_keep_languages"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("first", models.DateField()),
                (
                    "marks",
                    models.TextField(
                        help_text="A digit a day from the first: 1 if they played, else 0."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "period",
                    models.CharField(
                        help_text="Such as 2026-12-25, 2026-W52 or 2026-12.", max_length=10
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Ceremony",
            fields=[
                ("game", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("last", models.DateField()),
            ],
            options={
                "verbose_name_plural": "ceremonies",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LateChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("period", models.CharField(max_length=10)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Outcomes",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="outcomes",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                (
                    "words",
                    models.TextField(
                        help_text="A word a puzzle: p (in par) or s (solved) with its milliseconds, or l (lost)."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "outcomes",
                "default_permissions": (),
            },
        ),
        migrations.AlterField(
            model_name="puzzleset",
            name="puzzles",
            field=games.dailies.models.PuzzlesField(default=list),
        ),
        migrations.AlterField(
            model_name="run",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="runs",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="day",
            index=models.Index(
                condition=models.Q(("is_void", True)), fields=["game"], name="void_days"
            ),
        ),
        migrations.AddIndex(
            model_name="divisionseat",
            index=models.Index(fields=["player", "monday"], name="seats_by_week"),
        ),
        migrations.AddIndex(
            model_name="divisionweek",
            index=models.Index(
                condition=models.Q(("is_settled", False)),
                fields=["game", "monday"],
                name="open_weeks",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["closes_at"], name="events_by_close"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["player", "game", "begins_at"], name="runs_of_a_player"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["player", "game", "mode"],
                name="open_runs_by_player",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False), ("fresh", True)),
                fields=["player", "game", "phase", "score"],
                name="fresh_runs_by_score",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["mode", "ended_at"],
                name="ended_runs",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("verdict", "cleared"), ("verdict", "removed"), _connector="OR"),
                fields=["verdict", "ended_at"],
                name="judged_runs",
            ),
        ),
        migrations.AddField(
            model_name="attendance",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attendances",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="award",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="awards",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="one_attendance"),
        ),
        migrations.AddIndex(
            model_name="award",
            index=models.Index(fields=["game", "period"], name="awards_of_a_board"),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "period", "kind"), name="one_award"
            ),
        ),
    ]
