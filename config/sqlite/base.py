"""SQLite takes one writer at a time, and the others poll for their turn with ever longer sleeps.
In a crowd the same one can lose again and again, so a process's threads queue on a lock instead.
"""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn: threading.Lock | None = None
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self._turn is None and sql.lstrip()[:6].upper() not in ("SELECT", "PRAGMA"):
            turn = _turns[str(self.settings_dict["NAME"])]
            if not turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._turn = turn
        try:
            return execute(sql, *arguments)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()  # A commit that fails is followed by a rollback.

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._turn:
            self._turn.release()
            self._turn = None
