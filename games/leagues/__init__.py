"""Groups of friends, who see each leaderboard narrowed to themselves."""
