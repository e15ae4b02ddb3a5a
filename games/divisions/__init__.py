"""Weekly divisions of up to 30 players, and the tiers that players move between."""
