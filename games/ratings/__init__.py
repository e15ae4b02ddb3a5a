"""A rating for each player and game, from their first attempts at fresh puzzles."""
