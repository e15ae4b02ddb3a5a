"""A class's accounts, made from a pasted list of names, and the cards that sign them in."""
