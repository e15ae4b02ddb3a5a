from django.dispatch import Signal

run_held = Signal()
"""`run`, `before`: a check has held the run. `before` has the fields' earlier values."""
