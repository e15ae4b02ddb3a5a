from django.dispatch import Signal

saved_set_wanted = Signal()
"""`host`, `game`, `draft_id`: return a new PuzzleSet of those puzzles to race on, or refuse."""

racer_entered = Signal()
"""`player`, `puzzle_set`: the player has been given a run in a race on that set."""
