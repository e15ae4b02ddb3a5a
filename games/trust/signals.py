from django.dispatch import Signal

run_held = Signal()
"""`run`, `before`: the run is held for impossible play. `before` has the fields' earlier values."""

run_released = Signal()
"""`run`, `before`: a held run was cleared with no decision on it, as by a passed check."""

run_stands_out = Signal()
"""`run`, `reasons`: this daily and its player's earlier ones are worth a moderator's look."""

aided_puzzles_wanted = Signal()
"""`run`: return the numbers of its puzzles that were no first attempt, or had a hint."""
