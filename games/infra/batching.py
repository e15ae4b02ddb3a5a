import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_LONGEST_REST_SECONDS = 0.05


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Slices of at most `size`, in order. `itertools.batched` needs Python 3.12."""
    return (items[start : start + size] for start in range(0, len(items), size))


def paced_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """The same, for long work in the background: there is a short rest between two batches.

    On SQLite moves wait for every transaction, and in one process requests share the interpreter.
    """
    rest = 0.0
    for batch in batches(items, size):
        time.sleep(rest)
        began = time.monotonic()
        yield batch
        rest = min(time.monotonic() - began, _LONGEST_REST_SECONDS)
