import sqlite3
import time
from collections.abc import Iterator

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from config.doctor.findings import Finding, broken, ok, skipped, warning
from games.backups import schema, sqlite
from games.runs.models import Run

IF_LOCKED = "Close the other program that has the file open, such as `fewest dbshell`."
_SECONDS_TO_LOOK_FOR_DAMAGE = 3
_STEPS_BETWEEN_LOOKS = 10_000
_CROWDED = 0.9
_NO_SITE = (
    "`fewest serve` makes it. If the site has run before, give this command the same"
    " FEWEST_DATA_DIR and DATABASE_URL."
)
_RESTORE = "Stop the site, and give its latest backup or daily copy to `fewest restore --replace`."


def check() -> Iterator[Finding]:
    if _is_missing():
        yield warning(f"There is no database in {settings.DATA_DIR} yet.", _NO_SITE)
        return
    try:
        connection.ensure_connection()
        yield from _check_schema()
        if connection.vendor == "sqlite":
            yield from _check_pages()
        else:
            yield from _check_connections()
    except (DatabaseError, sqlite3.DatabaseError) as error:
        yield broken(f"The database cannot be used: {error}", _advice_on(error))


def is_ready() -> bool:
    """Whether it can be asked about this release's tables."""
    try:
        return not _is_missing() and schema.applied_migrations() >= schema.known_migrations()
    except DatabaseError:
        return False


def _is_missing() -> bool:
    return connection.vendor == "sqlite" and not sqlite.site_file().exists()


def _advice_on(error: Exception) -> str:
    if connection.vendor != "sqlite":
        return "Start PostgreSQL, or correct the host, user, password or name in DATABASE_URL."
    if "locked" in str(error):
        return IF_LOCKED
    if "malformed" in str(error) or "not a database" in str(error):
        return _RESTORE
    return f"Let the site's user read and write {settings.DATA_DIR} and every file in it."


def _check_schema() -> Iterator[Finding]:
    applied, known = schema.applied_migrations(), schema.known_migrations()
    if not applied:
        yield warning("The database has no tables yet.", _NO_SITE)
    elif applied - known:
        yield broken(
            "A newer release has migrated the database.",
            "Install that release, or restore a backup from before the upgrade.",
        )
    elif known - applied:
        yield warning(
            f"Migrations that the database has yet to have: {len(known - applied)}.",
            "Back up, and restart `fewest serve`, which migrates.",
        )
    else:
        yield _check_writing()


def _check_writing() -> Finding:
    try:
        with transaction.atomic():
            # This matches no row, but needs the same rights and locks as a move.
            Run.objects.filter(pk="").update(seq=0)
    except DatabaseError as error:
        rights = "Point DATABASE_URL at the primary server, as the user who owns the tables."
        advice = _advice_on(error) if connection.vendor == "sqlite" else rights
        return broken(f"Moves cannot be stored: {error}", advice)
    version = ".".join(map(str, connection.get_database_version()))
    return ok(f"{connection.display_name} {version} is migrated, and takes writes.")


def _check_pages() -> Iterator[Finding]:
    give_up = time.monotonic() + _SECONDS_TO_LOOK_FOR_DAMAGE
    with sqlite.connect(sqlite.site_file()) as database:
        database.set_progress_handler(lambda: time.monotonic() > give_up, _STEPS_BETWEEN_LOOKS)
        try:
            [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_INTERRUPT":
                raise
            yield skipped(
                "The file is too large to search for damage here.",
                'To search it all, run `fewest dbshell -- "PRAGMA quick_check"`.',
            )
            return
    if verdict != "ok":
        yield broken(f"The file is damaged: {verdict.splitlines()[-1]}", _RESTORE)


def _check_connections() -> Iterator[Finding]:
    with connection.cursor() as cursor:
        used, most = cursor.execute(
            "SELECT sum(numbackends), current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int FROM pg_stat_database"
        ).fetchone()
    if used >= most * _CROWDED:
        yield warning(
            f"{used} of the server's {most} connections are in use.",
            "Raise max_connections, lower FEWEST_DATABASE_POOL_SIZE, or use PgBouncer.",
        )
