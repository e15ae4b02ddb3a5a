import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.dailies.models
import games.series.models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_pictures"),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("game", models.CharField(max_length=20)),
                ("commitment", models.CharField(max_length=64)),
                ("opens_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                ("is_void", models.BooleanField(default=False)),
                (
                    "id",
                    models.CharField(
                        default=games.dailies.models.new_event_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("is_site_wide", models.BooleanField(default=False)),
                ("has_clock", models.BooleanField(default=True, help_text="If its game has one.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events",
                        to="games.league",
                    ),
                ),
                (
                    "maker",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)s",
                        to="games.puzzleset",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_site_wide", True)),
                        fields=["closes_at"],
                        name="site_events",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ExtraTime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "clock_percent",
                    models.PositiveSmallIntegerField(help_text="Of the usual time. 0 is no clock."),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extra_times",
                        to="games.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extra_times",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("event", "player"), name="one_extra_time")
                ],
            },
        ),
        migrations.CreateModel(
            name="JoinRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="games.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="league_requests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("league", "player"), name="one_request")
                ],
            },
        ),
        migrations.CreateModel(
            name="Opening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="openings",
                        to="games.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="event_openings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("event", "player"), name="one_opening")
                ],
            },
        ),
        migrations.CreateModel(
            name="Pupil",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pupil",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("card_digest", models.CharField(max_length=64, unique=True)),
                (
                    "card_salt",
                    models.CharField(
                        help_text="With a key that only a browser holds, it gives the card's code.",
                        max_length=32,
                    ),
                ),
                ("card_made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pupils",
                        to="games.league",
                    ),
                ),
                (
                    "maker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pupils_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.series.models.new_series_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                (
                    "counted",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Empty for all.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("events", models.ManyToManyField(related_name="series", to="games.event")),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for a series of the whole site.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="games.league",
                    ),
                ),
                (
                    "maker",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="series_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "series",
            },
        ),
        migrations.RemoveIndex(
            model_name="run",
            name="runs_of_a_browser",
        ),
        migrations.AddField(
            model_name="decision",
            name="by_owner",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Taken by an owner of the event's league.",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="league",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="league",
            field=models.ForeignKey(
                blank=True,
                help_text="Whose owners keep it. Empty for the site's curators.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="drafts",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="approves_joins",
            field=models.BooleanField(
                db_default=False, default=False, help_text="The invitation only makes a request."
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="is_co_owner",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="listed_name",
            field=models.CharField(
                blank=True, db_default="", help_text="From a roster.", max_length=80
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="named_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="co_owners_named",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="seniority",
            field=models.PositiveIntegerField(
                blank=True, help_text="Counts up from 0 as co-owners are named.", null=True
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_private",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Only the members of their leagues see them.",
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="listed_name",
            field=models.CharField(blank=True, db_default="", max_length=80),
        ),
        migrations.AddField(
            model_name="removal",
            name="was_declined",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="report",
            name="league",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="clock_percent",
            field=models.PositiveSmallIntegerField(
                db_default=100, default=100, help_text="Of the usual time. 0 is no clock."
            ),
        ),
        migrations.AddField(
            model_name="staffpreview",
            name="league",
            field=models.ForeignKey(
                blank=True,
                help_text="Among whose sets they were seen. Only those with none are the staff's log.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="previews",
                to="games.league",
            ),
        ),
        migrations.AlterField(
            model_name="day",
            name="puzzle_set",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)s",
                to="games.puzzleset",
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
                    ("void_event", "Voided an event"),
                    ("retitle", "Replaced a title"),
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
                    ("event", "Event"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="name",
            field=models.CharField(help_text="The name or the title when reported.", max_length=80),
        ),
        migrations.AlterField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="browser",
            field=models.UUIDField(
                blank=True,
                help_text="The cookie of the browser that began a counting run.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="counting",
            field=models.BooleanField(
                default=False, help_text="The player's one run of its daily or event."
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
                    ("event", "Event"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="event",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="games.event",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="event",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="games.event",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="event",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="runs",
                to="games.event",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("event__isnull", False)),
                fields=["event", "id"],
                name="runs_of_an_event",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("browser__isnull", False)),
                fields=["browser", "puzzle_set"],
                name="runs_of_a_browser",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("counting", True), ("event__isnull", False)),
                fields=("player", "event"),
                name="one_counting_run_an_event",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="series",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="games.series",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="series",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="games.series",
            ),
        ),
    ]
