"""A fixture's site as this checkout stores it in PostgreSQL."""

import subprocess
import tempfile

from stack.site import FEWEST, environment
from stack.storage import Postgres


def dump_on_postgres(sqlite_file):
    """The SQL that makes its tables and rows, as lines."""
    with Postgres() as server, tempfile.TemporaryDirectory() as data_dir:
        url = server.new_database()
        settings = environment({"DATABASE_URL": url, "FEWEST_DATA_DIR": data_dir})
        subprocess.run([*FEWEST, "copysqlite", sqlite_file], env=settings, check=True)
        return dump_of(url)


def dump_of(url):
    command = [Postgres().programs / "pg_dump", "--no-owner", "--no-privileges", "--inserts", url]
    dump = subprocess.check_output(command, encoding="utf-8")
    # Session settings would outlive the load, and only psql understands a backslash command.
    left_out = ("--", "\\", "SET ", "SELECT pg_catalog.set_config")
    return [line for line in dump.splitlines() if line and not line.startswith(left_out)]
