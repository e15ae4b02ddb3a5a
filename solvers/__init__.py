"""Moves, exact search, seeded generators and notations. Plain Python, with no Django."""
