"""Moves, exact search, seeded generators and notations. Plain Python, with no Django."""

import fewest_compat

fewest_compat.install()
