"""Reserves a seat for everybody who has played this week, and closes the weeks before it."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def seat_this_week(apps: Any, schema_editor: Any) -> None:
    week_model = apps.get_model("games", "DivisionWeek")
    seat_model = apps.get_model("games", "DivisionSeat")
    today = timezone.localdate()
    year, week, weekday = today.isocalendar()
    monday = today - timedelta(days=weekday - 1)
    runs = apps.get_model("games", "Run").objects.filter(counting=True)
    for game in runs.values_list("game", flat=True).distinct():
        # Nobody is seated in a settled week, or in any before it.
        last_monday = monday - timedelta(weeks=1)
        week_model.objects.create(game=game, monday=last_monday, open_tiers=[1], is_settled=True)
        entries = apps.get_model("games", "Entry").objects.filter(
            board=f"{game}/{year:04}-W{week:02}"
        )
        player_ids = sorted(entries.values_list("player", flat=True))
        seats = (seat_model(player_id=pk, game=game, monday=monday) for pk in player_ids)
        seat_model.objects.bulk_create(seats, batch_size=1000)


def forget_divisions(apps: Any, schema_editor: Any) -> None:
    for name in ("DivisionSeat", "DivisionWeek"):
        apps.get_model("games", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0016_divisions_and_form")]
    operations = [migrations.RunPython(seat_this_week, forget_divisions)]
