"""Left alone, the pool makes each caller wait out its whole timeout while the server is away, and
after a restart hands out dead connections or backs off between them. So once one connection is
found dead, callers try the server directly: that fails at once, or shows that it is back.
"""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

_answering = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        while True:
            if not _answering.is_set():
                _recover(self.pool, conn_params)
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                _answering.clear()
                raise
            if not _was_hung_up_on(connection):
                return connection
            _answering.clear()
            self.pool.putconn(connection)

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _answering.clear()
        super()._close()  # type: ignore[misc]


def _recover(pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> None:
    psycopg.connect(**conn_params).close()
    _answering.set()
    pool.open()
    pool.check()


def _was_hung_up_on(connection: psycopg.Connection[Any]) -> bool:
    """Reads only what has already arrived, so unlike a test query it costs no round trip."""
    try:
        connection.pgconn.consume_input()  # The server's last error, if it sent one.
        connection.pgconn.consume_input()  # The end of the stream.
    except psycopg.OperationalError:
        connection.close()
        return True
    return False
