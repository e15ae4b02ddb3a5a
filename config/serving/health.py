"""Finding out whether a move could be stored now."""

import logging

from django.db import DatabaseError, InterfaceError, connection, transaction

from games.infra.models import Job
from games.runs.models import Run

logger = logging.getLogger(__name__)

# More than a move writes, so that it cannot fit in a gap where a move does not.
_FILLER = "x" * 32 * 1024


def can_store_moves() -> bool:
    """Commit a write that needs room and leaves no row behind. It waits as long as a move would."""
    try:
        with transaction.atomic():
            # This matches no row, but needs the same rights and table lock as a move.
            Run.objects.filter(pk="").update(seq=0)
            if connection.vendor == "postgresql":
                _write_a_temporary_file()
            Job.objects.create(name="health check", last_error=_FILLER).delete()
    except (DatabaseError, InterfaceError) as error:
        logger.warning("The health check cannot write to the database: %s", error)
        return False
    return True


def _write_a_temporary_file() -> None:
    """A table reuses the space of its deleted rows, so it can take a row when the disk is full.

    A sort that does not fit in `work_mem` needs a new file, and no special right.
    """
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute("SELECT n FROM generate_series(1, 4000) AS n ORDER BY -n OFFSET 4000")
