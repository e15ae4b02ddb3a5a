"""Several events summed, of which each player's best so many count."""
