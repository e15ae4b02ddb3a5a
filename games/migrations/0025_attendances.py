"""Give everyone who has ended a daily their attendance, so that no streak reads their runs."""

from itertools import groupby, islice
from typing import Any

from django.db import migrations

BATCH = 2000


def fill_attendances(apps: Any, schema_editor: Any) -> None:
    attendance, runs = apps.get_model("games", "Attendance"), apps.get_model("games", "Run").objects
    played = runs.filter(mode="daily", played__gt=0, ended_at__isnull=False, day__isnull=False)
    rows = played.order_by("player", "game").values_list("player", "game", "day__date")

    def attendances() -> Any:
        for (player_id, game), own in groupby(rows.iterator(BATCH), key=lambda row: row[:2]):
            dates = {on for *_, on in own}
            first = min(dates)
            steps = {(on - first).days for on in dates}
            marks = "".join("01"[step in steps] for step in range(max(steps) + 1))
            yield attendance(player_id=player_id, game=game, first=first, marks=marks)

    made = attendances()
    while batch := list(islice(made, BATCH)):
        attendance.objects.bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0024_indexes_and_summaries")]

    operations = [migrations.RunPython(fill_attendances, migrations.RunPython.noop)]
