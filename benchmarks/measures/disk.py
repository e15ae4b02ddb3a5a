"""What a finished run takes on disk, with its indexes and its rows on every leaderboard.

The runs are simulated players' on a single day, so no leaderboard row is shared between runs. This
is a mean, which the few long runs put above the median.
"""

from collections.abc import Iterator

from django.core.management import call_command
from django.db import connection

from benchmarks.rig import Figure, Rig
from games.runs.models import Run

_SIZE = {
    "postgresql": "SELECT pg_database_size(current_database())",
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
}


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(_SIZE[connection.vendor])
        return int(cursor.fetchone()[0])


def measure(rig: Rig) -> Iterator[Figure]:
    call_command("migrate", verbosity=0)
    before = database_bytes()
    call_command("demo", players=rig.scaled(10_000), days=1, verbosity=0)
    each = (database_bytes() - before) / Run.objects.filter(phase="finished").count()
    yield Figure("the database's growth a finished run", each, "bytes", at_most=4000)
