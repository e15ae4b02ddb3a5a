"""Keeping the garbage collector's pauses short, as they stop the loop that times moves.

A pause lasts as long as it takes to scan the objects that are alive, and most of those belong to
open sockets. So collections come often, and what outlives a slow one is frozen, which hides it
from later ones. A frozen object is still freed when nothing refers to it, but a frozen cycle is
not. A closed socket leaves no cycle. Should others pile up, everything is scanned once.
"""

import gc
import sys
import time

from games.infra import metrics
from games.web.sockets.base import open_sockets

THRESHOLDS = (700, 1, 1)
SLOW_SECONDS = 0.005
_OLDEST = 2
# In Python's blocks of memory, which are about 70 bytes each.
BLOCKS_A_SOCKET = 600
MOST_STRAY_BLOCKS = 3_000_000


class Collector:
    def __init__(self) -> None:
        self._began = self._longest = 0.0
        self._blocks = 0
        self._is_thawed = False

    def start(self) -> None:
        """Call once the process has loaded its modules, which never become garbage."""
        self._freeze_and_count()
        gc.set_threshold(*THRESHOLDS)
        gc.callbacks.append(self._on_collection)

    def _on_collection(self, phase: str, details: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.perf_counter()
            return
        seconds = time.perf_counter() - self._began
        if seconds > self._longest:
            self._longest = seconds
            metrics.LONGEST_COLLECTION.set(seconds)
        if details["generation"] != _OLDEST:
            return
        if self._is_thawed:
            self._freeze_and_count()
        elif seconds > SLOW_SECONDS and self._unexplained_blocks() > MOST_STRAY_BLOCKS:
            gc.unfreeze()
            self._is_thawed = True
        elif seconds > SLOW_SECONDS:
            gc.freeze()

    def _freeze_and_count(self) -> None:
        gc.freeze()
        self._is_thawed = False
        self._blocks += self._unexplained_blocks()

    def _unexplained_blocks(self) -> int:
        # A run's socket is counted twice: for its address, and for its player.
        of_sockets = BLOCKS_A_SOCKET * sum(list(open_sockets.values())) // 2
        return sys.getallocatedblocks() - of_sockets - self._blocks
