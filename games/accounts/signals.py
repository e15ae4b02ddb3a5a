"""What happens to players. Every feature that keeps rows about them answers for its own.

All but the last four are sent in the transaction that makes the change, with the players locked.
"""

from django.dispatch import Signal

signing_up = Signal()
"""`player`, `invitation`: the account has just been saved. Raise a refusal to undo that.

`invitation` is the code as it was given, or "".
"""

signed_out = Signal()
"""`player`, `credential`, `keep`: that credential has died or, if it is None, all but `keep`."""

guest_retired = Signal()
"""`guest`: they are becoming an account, or are about to be merged into one."""

players_merged = Signal()
"""`guest`, `account`: move the guest's rows to the account. What is left is deleted."""

eligibility_changed = Signal()
"""`player`: they were deleted, gained an account or runs, or their ban or privacy changed."""

player_deleted = Signal()
"""`player`: take them out of whatever others can see. Their row goes later, and cascades."""

player_erasing = Signal()
"""`player`: for rows too many to cascade at once. Delete a few, and return True if more remain."""

player_leaving = Signal()
"""`player`: they are about to be deleted, or to change privacy. Settle what fell due before."""

sign_up_asked = Signal()
"""`invitation`: raise a refusal if nobody could sign up with it, before any name is looked up."""

data_wanted = Signal()
"""`player`: return their rows for download, as a dict from a heading to an iterable of dicts."""

activity_wanted = Signal()
"""`since`: return a condition on Player that holds for guests who must not be tidied away."""
