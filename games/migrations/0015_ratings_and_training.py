import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_findings_checks_and_appeals"),
    ]

    operations = [
        migrations.CreateModel(
            name="StockPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("par", models.PositiveSmallIntegerField()),
                ("puzzle", models.JSONField()),
                ("difficulty", models.FloatField()),
                (
                    "temptations",
                    models.JSONField(
                        help_text="By theme, the share expected to make that mistake."
                    ),
                ),
                (
                    "handed_out",
                    models.BooleanField(
                        default=False,
                        help_text="It stays until it is replaced, so that a rush empties nothing.",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Training",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="training",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                ("theme", models.CharField(blank=True, max_length=20)),
                ("difficulties", models.JSONField()),
                (
                    "came_back",
                    models.JSONField(
                        default=list, help_text="The puzzles that are earlier misses."
                    ),
                ),
                (
                    "hinted",
                    models.JSONField(
                        default=list,
                        help_text="The puzzles that had a hint while par was in reach.",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="race",
            name="heats",
            field=models.JSONField(
                default=list, help_text="Lists of runs, made from those ratings."
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="ratings",
            field=models.JSONField(
                default=dict, help_text="In a quick match, by run, as it entered."
            ),
        ),
        migrations.AlterField(
            model_name="puzzleset",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("daily", "Daily"),
                    ("practice", "Practice"),
                    ("spare", "Spare"),
                    ("race", "Race"),
                    ("draft", "Draft"),
                    ("training", "Training"),
                ],
                max_length=10,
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
                    ("training", "Training"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Miss",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("number", models.PositiveSmallIntegerField()),
                ("puzzle", models.JSONField()),
                ("difficulty", models.FloatField()),
                (
                    "theme",
                    models.CharField(
                        blank=True, help_text="If the coach named a mistake.", max_length=20
                    ),
                ),
                ("came_back", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="misses",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="misses",
                        to="games.run",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "misses",
                "default_permissions": (),
                "indexes": [models.Index(fields=["player", "game"], name="misses_of_a_player")],
                "constraints": [
                    models.UniqueConstraint(fields=("run", "number"), name="one_miss_a_puzzle")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatedRun",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rated",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("at", models.DateTimeField()),
                (
                    "puzzles",
                    models.JSONField(
                        help_text="Each is a difficulty, and whether it was solved in par."
                    ),
                ),
                (
                    "before",
                    models.FloatField(
                        blank=True, help_text="Empty for a first rated run.", null=True
                    ),
                ),
                ("value", models.FloatField(default=0)),
                ("deviation", models.FloatField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rated_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["player", "game", "at", "run"], name="ratings_of_a_player")
                ],
            },
        ),
    ]
