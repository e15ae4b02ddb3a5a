"""Medals, which are derived from closed leaderboards and from runs."""
