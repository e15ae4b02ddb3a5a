from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_changes_of_a_set"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="cut_short_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("host", "The host ended this race."),
                    ("absence", "This race ended without waiting for those who had left."),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="removed",
            field=models.JSONField(
                default=list,
                help_text="The ids of the players whom the host has put out of this round.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="away_since",
            field=models.DateTimeField(
                blank=True,
                help_text="In a race, the last sign of one who has no open socket.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="first_round",
            field=models.PositiveIntegerField(
                default=1, help_text="The first that it is good for."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="only_watches",
            field=models.BooleanField(default=False, help_text="The host's latest choice."),
        ),
    ]
