"""Simulated players, for trying out a site and for measuring it."""
