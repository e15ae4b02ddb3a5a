"""The `fewest` command on a clock that a test sets, by writing an instant to a file."""

import threading
import time
from datetime import datetime
from pathlib import Path

import time_machine

from config.cli import main
from stack.site import CHECKOUT, FEWEST, Web

_FILE = "clock"


class ClockedWeb(Web):
    program = (FEWEST[0], "-m", "tests.stack.clocked")

    def __init__(self, now, settings, *flags):
        super().__init__({**settings, "PYTHONPATH": str(CHECKOUT)}, *flags)
        self._first_instant = now

    def prepare(self):
        self._write(self._first_instant)

    def move_to(self, instant):
        self._write(instant)
        while (self.folder / _FILE).exists():
            assert self.running
            time.sleep(0.01)

    def _write(self, instant):
        draft = self.folder / "draft"
        draft.write_text(instant)
        draft.rename(self.folder / _FILE)


def _obey_once(traveller):
    order = Path(_FILE)
    if order.exists():
        traveller.move_to(datetime.fromisoformat(order.read_text()).timestamp())
        order.unlink()


def _obey(traveller):
    while True:
        time.sleep(0.05)
        _obey_once(traveller)


if __name__ == "__main__":
    with time_machine.travel(time.time()) as traveller:
        _obey_once(traveller)
        threading.Thread(target=_obey, args=[traveller], daemon=True).start()
        main()
