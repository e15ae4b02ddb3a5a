"""A worker imports this, and so learns of the job."""

from games.figures.actions import count_figures  # noqa: F401
