"""Random choices that depend only on a seed, so they repeat on any machine and any Python."""

import hashlib
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Draw number i is SHA-256 of "SEED:PURPOSE:i", read as a big-endian integer."""

    def __init__(self, seed: str, purpose: str) -> None:
        if not re.fullmatch(r"[0-9a-f]{64}", seed):
            raise ValueError("A seed is 64 lower-case hex digits.")
        self._prefix = f"{seed}:{purpose}"
        self._draws = itertools.count()

    def below(self, limit: int) -> int:
        # Modulo bias is negligible, because the 256-bit digest is far larger than any limit.
        digest = hashlib.sha256(f"{self._prefix}:{next(self._draws)}".encode()).digest()
        return int.from_bytes(digest, "big") % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """That many of the items, in random order, with none taken twice."""
        remaining = list(items)
        return [remaining.pop(self.below(len(remaining))) for _ in range(count)]
