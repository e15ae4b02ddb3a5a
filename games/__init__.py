"""The Django app: runs, sets, players and leaderboards."""
