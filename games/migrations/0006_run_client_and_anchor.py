from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_results_of_past_races"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="anchor",
            field=models.CharField(
                blank=True, help_text="Ties the log to the server's clocks.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="client",
            field=models.CharField(
                blank=True, help_text="What the socket's client calls itself.", max_length=32
            ),
        ),
    ]
