from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_list_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="language",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                help_text="The one that they chose. Without it, the browser's is used.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="reminder",
            name="language",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="The browser's.", max_length=16
            ),
        ),
    ]
