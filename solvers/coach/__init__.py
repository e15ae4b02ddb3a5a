"""A coach, who names mistakes and gives hints from search. docs/training.md describes it."""
