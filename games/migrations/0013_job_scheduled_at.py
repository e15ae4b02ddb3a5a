import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_absence_and_later_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="scheduled_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When that was decided."
            ),
        ),
    ]
