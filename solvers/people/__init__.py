"""A model of how people play: how hard a puzzle is for them, and how long they take.

docs/difficulty.md describes it, and says which parts are fitted and which are extrapolated.
"""
