"""Left alone, the pool makes each caller wait out its whole timeout while the server is away, and
after a restart hands out dead connections or backs off between them. So once one connection is
found dead, callers look for a sign of life first: another that works, or else a new one of their
own. That fails at once, or shows that the server is back.
"""

import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

# Connections that are in use when one is lost get this long to come back and be tried.
_GRACE_SECONDS = 2
_A_MOMENT = 0.01


class _Doubt:
    """Whether the server is there. It is in doubt until the first connection has been made."""

    def __init__(self) -> None:
        self.since: float | None = -float("inf")

    def begin(self) -> None:
        if self.since is None:
            self.since = time.monotonic()

    def settle(self, pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> None:
        """Raises if the server is away."""
        if (since := self.since) is None:
            return
        # A server at its cap refuses a new connection, though it serves those that it has.
        if not _has_a_working_connection(pool, since + _GRACE_SECONDS):
            psycopg.connect(**conn_params).close()
        self.since = None
        pool.open()
        pool.check()


_doubt = _Doubt()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        while True:
            _doubt.settle(self.pool, conn_params)
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                _doubt.begin()
                raise
            if not _was_hung_up_on(connection):
                return connection
            _doubt.begin()
            self.pool.putconn(connection)

    def chunked_cursor(self) -> Any:
        """Behind PgBouncer, a cursor that outlives its transaction is left in another's session.

        So `iterator()` reads a chunk at a time within a transaction, and at once outside one.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _doubt.begin()
        super()._close()  # type: ignore[misc]


def _has_a_working_connection(pool: ConnectionPool[Any], wait_until: float) -> bool:
    for _ in range(pool.max_size):
        patience = wait_until - time.monotonic()
        if pool.closed or (patience <= 0 and not pool.get_stats()["pool_available"]):
            break
        with suppress(psycopg.OperationalError), pool.connection(max(patience, _A_MOMENT)) as tried:
            pool.check_connection(tried)
            return True
    return False


def _was_hung_up_on(connection: psycopg.Connection[Any]) -> bool:
    """Reads only what has already arrived, so unlike a test query it costs no round trip."""
    try:
        connection.pgconn.consume_input()  # The server's last error, if it sent one.
        connection.pgconn.consume_input()  # The end of the stream.
    except psycopg.OperationalError:
        connection.close()
        return True
    return False
