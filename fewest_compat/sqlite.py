"""The `config.sqlite` database engine, which is now Django's own.

It has a module to itself because an engine is loaded before the models that other wrappers import.
"""

from typing import Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
