"""A player's week in brief."""
