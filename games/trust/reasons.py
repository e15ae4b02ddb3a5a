"""Why a run was held, or a player stands out. A run words its own reason, so they live there."""

from games.runs.reasons import Reason

__all__ = ["Reason"]
