from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_league_removals"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="changes",
            field=models.JSONField(
                default=list, help_text="What each of the latest revisions did."
            ),
        ),
    ]
