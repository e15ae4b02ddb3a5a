import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.accounts.names
import games.leaderboards.models
import games.leagues.models
import games.races.models
import games.runs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=32)),
                ("from_stamp", models.BigIntegerField(db_index=True)),
                ("to_stamp", models.BigIntegerField()),
                ("player_id", models.BigIntegerField()),
                ("old_key", models.BigIntegerField(blank=True, null=True)),
                ("new_key", models.BigIntegerField(blank=True, null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Day",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("date", models.DateField()),
                ("commitment", models.CharField(max_length=64)),
                ("opens_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                ("is_void", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("title", models.CharField(blank=True, max_length=60)),
                ("puzzles", models.JSONField(default=list)),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Stops an edit from a stale page."
                    ),
                ),
                ("updated_at", models.DateTimeField(auto_now=True, verbose_name="last edited")),
            ],
            options={
                "verbose_name": "set",
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.leagues.models.new_league_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "invite",
                    models.CharField(
                        default=games.leagues.models.new_invite, max_length=24, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Ledger",
            fields=[
                ("board", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("size", models.IntegerField(default=0)),
                ("stamp", models.BigIntegerField(default=games.leaderboards.models.new_stamp)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PuzzleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("practice", "Practice"),
                            ("spare", "Spare"),
                            ("race", "Race"),
                            ("draft", "Draft"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=60)),
                ("seed", models.CharField(max_length=64)),
                (
                    "generator",
                    models.CharField(blank=True, help_text="Empty if curated.", max_length=20),
                ),
                ("puzzles", models.JSONField(default=list)),
                ("public_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "draft",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.draft",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "board",
                        "merit",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("board", models.CharField(max_length=32)),
                ("merit", models.IntegerField()),
                ("players", models.IntegerField()),
            ],
            options={
                "verbose_name_plural": "tallies",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=80,
                        unique=True,
                        validators=[games.accounts.names.validate_spelling],
                    ),
                ),
                ("name_key", models.TextField(editable=False, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("is_guest", models.BooleanField(default=False)),
                ("is_staff", models.BooleanField(default=False)),
                ("is_banned", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BarredName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("name_key", models.TextField(db_index=True, editable=False)),
                ("barred_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="barred_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.runs.models.new_run_id,
                        editable=False,
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("practice", "Practice"),
                            ("archive", "Archive"),
                            ("race", "Race"),
                            ("ghost", "Ghost"),
                            ("test", "Test"),
                        ],
                        max_length=10,
                    ),
                ),
                ("offset", models.PositiveSmallIntegerField(default=0)),
                ("begins_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                (
                    "counting",
                    models.BooleanField(
                        default=False, help_text="The player's daily run of its day."
                    ),
                ),
                (
                    "fresh",
                    models.BooleanField(
                        default=False,
                        help_text="A first go at a whole generated set, which counts for Best.",
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "not questioned"),
                            ("held", "Held"),
                            ("cleared", "Cleared"),
                            ("removed", "Removed"),
                        ],
                        default="",
                        max_length=10,
                    ),
                ),
                ("verdict_reason", models.TextField(blank=True)),
                ("epoch", models.PositiveIntegerField(default=0)),
                (
                    "holder",
                    models.CharField(
                        blank=True, help_text="The socket's credential.", max_length=16
                    ),
                ),
                ("log_version", models.PositiveSmallIntegerField(default=1)),
                ("log", models.TextField(blank=True)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("phase", models.CharField(default="ready", max_length=10)),
                ("number", models.PositiveSmallIntegerField(default=0)),
                ("score", models.IntegerField(default=0)),
                ("lives", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("time_ms", models.BigIntegerField(default=0)),
                ("solved", models.PositiveSmallIntegerField(default=0)),
                ("played", models.PositiveSmallIntegerField(default=0)),
                (
                    "due_ms",
                    models.BigIntegerField(
                        blank=True, help_text="Its next timeout or close.", null=True
                    ),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "day",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="games.day",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="games.puzzleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Look",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("subject", models.CharField(max_length=120, verbose_name="what")),
                (
                    "pars",
                    models.JSONField(
                        default=dict, help_text="The par of each puzzle, by its fingerprint."
                    ),
                ),
                (
                    "first_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="first"),
                ),
                (
                    "last_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="last"),
                ),
                (
                    "draft",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="looks",
                        to="games.draft",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="looks",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="who",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="day",
            name="puzzle_set",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="day",
                to="games.puzzleset",
            ),
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                (
                    "total",
                    models.PositiveSmallIntegerField(help_text="How many puzzles the set has."),
                ),
                ("begins_at", models.DateTimeField()),
                (
                    "puzzle_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="race",
                        to="games.puzzleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="The player's name when reported.", max_length=80),
                ),
                ("reason", models.TextField(max_length=500)),
                ("is_open", models.BooleanField(default=True, verbose_name="open")),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="received"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="games.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "measure",
                    models.CharField(
                        choices=[
                            ("hold", "Held a run"),
                            ("clear", "Cleared a run"),
                            ("remove", "Removed a run"),
                            ("ban", "Banned a player"),
                            ("unban", "Unbanned a player"),
                            ("rename", "Forced a rename"),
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
                ("reason", models.TextField(verbose_name="why")),
                ("moderator_name", models.CharField(max_length=80, verbose_name="who")),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "before",
                    models.JSONField(default=dict, help_text="The values that an undo puts back."),
                ),
                (
                    "day",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="games.day",
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="games.decision",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="games.run",
                    ),
                ),
                (
                    "closed_reports",
                    models.ManyToManyField(blank=True, related_name="closed_by", to="games.report"),
                ),
                (
                    "report",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="games.report",
                    ),
                ),
            ],
            options={
                "permissions": [("moderate", "Can judge runs, players, reports and days")],
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.races.models.new_room_code, max_length=12, unique=True
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "quick",
                    models.BooleanField(
                        default=False, help_text="Open to all, and starts by itself."
                    ),
                ),
                ("round", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "race",
                    models.OneToOneField(
                        blank=True,
                        help_text="This round's race, from its countdown on.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.race",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="room",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="races", to="games.room"
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "present_until",
                    models.DateTimeField(help_text="A lease, renewed while the player is there."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SetAccess",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="set_accesses",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accesses",
                        to="games.puzzleset",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "set accesses",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=60)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ghost",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ghost",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                (
                    "recorded",
                    models.BooleanField(
                        help_text="False for the pace-setter, which is no one's run."
                    ),
                ),
                ("pace", models.JSONField(help_text="Where it stood after each puzzle.")),
                (
                    "original",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player",
                        "board",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "board",
                    models.CharField(
                        help_text="Such as tower/2026-12-25 or die/best.", max_length=32
                    ),
                ),
                ("sort_key", models.BigIntegerField()),
                ("points", models.IntegerField()),
                ("time_ms", models.BigIntegerField()),
                ("score", models.IntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.run",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["board", "sort_key", "player"], name="board_order")
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="games.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("league", "player"), name="one_membership")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["day", "id"], name="runs_of_a_day"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("ended_at", None)), fields=["day", "due_ms"], name="open_runs"
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("verdict", "held")), fields=["verdict"], name="held_runs"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("counting", True)),
                fields=("player", "day"),
                name="one_counting_run_a_day",
            ),
        ),
        migrations.AddIndex(
            model_name="puzzleset",
            index=models.Index(fields=["purpose", "game"], name="set_by_purpose"),
        ),
        migrations.AddConstraint(
            model_name="day",
            constraint=models.UniqueConstraint(fields=("game", "date"), name="one_daily_a_date"),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(("reason", ""), _negated=True), name="a_decision_has_a_reason"
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(
                condition=models.Q(("quick", True), ("race", None)),
                fields=("game",),
                name="one_gathering_a_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(fields=("room", "round"), name="one_race_a_round"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 50))), name="seat_in_the_room"
            ),
        ),
    ]
