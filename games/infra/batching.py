from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Slices of at most `size`, in order. `itertools.batched` needs Python 3.12."""
    return (items[start : start + size] for start in range(0, len(items), size))
