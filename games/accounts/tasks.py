"""Importing these modules registers their jobs, which a worker must know."""

from games.accounts.actions import deleting, resets  # noqa: F401
