"""Sets of puzzles, the days that play them, and each day's commitment."""
