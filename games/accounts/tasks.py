"""Importing these modules registers their jobs, which a worker must know."""

from games.accounts.actions import deleting, mail, resets, verifying  # noqa: F401
