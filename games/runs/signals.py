from django.dispatch import Signal

runs_ended = Signal()
"""`runs`: one or more runs on one set have ended.

It is sent in the transaction that stores their last events, with their players locked, so what a
receiver writes is in place when the last move is acknowledged. If a receiver raises, the run still
ends and a job sends the signal again, with `is_late`, so a receiver must be safe to repeat.
"""

verdict_details_wanted = Signal()
"""`run`: return a dict of further fields, which the API gives its player beside its verdict."""

record_wanted = Signal()
"""`player`, `game`: return a dict of further fields, which `GET /me` gives beside their best."""
