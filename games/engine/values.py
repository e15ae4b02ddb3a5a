"""The base of the small immutable values that every move makes several of."""

from typing import TypeAlias, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

__all__ = ["Value", "replace"]


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, gc=False):
    """Cheap to make and copy. The garbage collector skips it, so it must not be in a cycle."""


Millis: TypeAlias = int
"""Whole milliseconds: a duration, or an instant counted from 1970."""
