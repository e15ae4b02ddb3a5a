from enum import StrEnum

from django.dispatch import Signal


class Judge(StrEnum):
    OWNER = "owner"
    MODERATOR = "moderator"


owner_judged = Signal()
"""`run`, `owner`, `before`: an owner of its event's league has cleared or removed the run.

The run has its new verdict and reason, and `before` has those fields' earlier values.
"""

last_judge_wanted = Signal()
"""`run`: return the `Judge` who last set or restored its verdict, or None if no person has."""
