"""Measurements of the real product. Load goes to loopback only, and is bounded."""
