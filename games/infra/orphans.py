"""A parent that is killed cannot stop its child processes, so each watches for that itself."""

import multiprocessing
import threading
from collections.abc import Callable


def when_orphaned(stop: Callable[[], object]) -> None:
    """Call `stop`, on a thread, once the parent has ended. A main process has none to watch."""
    parent = multiprocessing.parent_process()
    if parent is None:
        return

    def wait() -> None:
        parent.join()
        stop()

    threading.Thread(target=wait, daemon=True).start()
