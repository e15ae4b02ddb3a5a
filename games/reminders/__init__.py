"""A daily reminder to play, by Web Push or as a calendar file."""
