"""Entries and ranks, the Redis index, and their API and socket."""
