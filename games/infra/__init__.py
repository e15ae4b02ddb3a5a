"""What knows nothing of puzzles: jobs, scheduled tasks, notifications, cache, clock, metrics."""
