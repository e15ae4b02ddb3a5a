"""Fits the model of people to recordings, and measures the trust rules. Not in the package."""
