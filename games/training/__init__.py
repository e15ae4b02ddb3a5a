"""Training runs at a player's level, their hints, and the misses that come back."""
