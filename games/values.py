"""The base of the small immutable values that every move makes several of."""

from typing import dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

__all__ = ["Value", "replace"]


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, gc=False):
    """Made and copied in C, and never scanned by the collector, so it must not be in a cycle."""
