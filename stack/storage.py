"""Throwaway PostgreSQL, PgBouncer and Redis servers on free loopback ports."""

import os
import secrets
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psycopg
import redis

from stack.process import Process, find_program, free_port


def _unprivileged() -> dict[str, Any]:
    """PostgreSQL and PgBouncer refuse to run as root."""
    return {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}


def _accepts(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=5).close()
    except psycopg.OperationalError:
        return False
    return True


class Postgres(Process):
    stop_signal = signal.SIGINT  # On SIGTERM it would wait for every client to leave.

    def __init__(self, *, durable: bool = True) -> None:
        self._durable = durable
        # Debian keeps the server's programs off the path, in a folder for each version.
        versions = Path("/usr/lib/postgresql").glob("*/bin")
        newest_first = sorted(versions, key=lambda path: -float(path.parent.name))
        self.programs = Path(find_program("initdb", *newest_first)).parent
        self.port = free_port()
        self._password = secrets.token_hex(16)
        self.url = self._url("postgres")

    def new_database(self, copy_of: str | None = None) -> str:
        """The URL of a new database: an empty one, or a copy of the one at that URL."""
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        name = f"fewest_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def options(self) -> dict[str, Any]:
        return _unprivileged()

    def prepare(self) -> None:
        (self.folder / "password").write_text(self._password)
        if owner := self.options():
            shutil.chown(self.folder, **owner)
            shutil.chown(self.folder / "password", **owner)
        flags = "-D data -U fewest -A password --pwfile password -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [self.programs / "initdb", *flags.split()],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.options(),
        )

    def command(self) -> list[str]:
        flags = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        if not self._durable:
            flags += " -c fsync=off -c full_page_writes=off"
        return [str(self.programs / "postgres"), *flags.split()]

    def is_ready(self) -> bool:
        return _accepts(self.url)

    def kill(self) -> None:
        # Each backend leads a process group of its own, out of a SIGKILL's reach. On SIGQUIT they
        # all exit at once with no checkpoint, and the next start has to recover from the log.
        self.child.send_signal(signal.SIGQUIT)
        self.child.wait()

    def _url(self, database: str) -> str:
        return f"postgres://fewest:{self._password}@127.0.0.1:{self.port}/{database}"


class PgBouncer(Process):
    """In transaction mode, before every database of a server. `settings` are PgBouncer's own."""

    stop_signal = signal.SIGQUIT  # On SIGTERM, later releases wait for every client to leave.

    def __init__(self, postgres: Postgres, **settings: object) -> None:
        self._program = find_program("pgbouncer", Path("/usr/sbin"))
        self._postgres = postgres
        self._settings = settings
        self.port = free_port()

    def url_for(self, direct_url: str) -> str:
        return direct_url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def options(self) -> dict[str, Any]:
        return _unprivileged()

    def prepare(self) -> None:
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "scram-sha-256",
            "auth_file": "users",
            "pool_mode": "transaction",
            **self._settings,
        }
        lines = ["[databases]", f"* = host=127.0.0.1 port={self._postgres.port}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines))
        url = urlsplit(self._postgres.url)
        (self.folder / "users").write_text(f'"{url.username}" "{url.password}"\n')
        if owner := self.options():
            for path in (self.folder, *self.folder.iterdir()):
                shutil.chown(path, **owner)

    def command(self) -> list[str]:
        return [self._program, "pgbouncer.ini"]

    def is_ready(self) -> bool:
        return _accepts(self.url_for(self._postgres.url))


class Redis(Process):
    """Keeps nothing on disk, so it is empty after every start.

    TEST_REDIS_SERVER names another program to run, such as `valkey-server`.
    """

    def __init__(self, *flags: str) -> None:
        self._program = find_program(os.environ.get("TEST_REDIS_SERVER") or "redis-server")
        self._flags = flags
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        flags = f"--bind 127.0.0.1 --port {self.port} --databases 256"
        return [self._program, *flags.split(), "--save", "", *self._flags]

    def is_ready(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False
