"""Rooms, the races run in them, and ghosts."""
