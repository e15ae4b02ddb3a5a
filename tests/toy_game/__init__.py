"""Climb, a third game built as docs/adding-a-game.md says, to prove that the site names none."""

from tests.toy_game.rules import TOY

__all__ = ["TOY"]
