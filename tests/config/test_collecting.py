import subprocess
import sys

# The collector belongs to a whole process, so this has one of its own.
CYCLES_THAT_OUTLIVE_A_COLLECTION = """
import django, gc, weakref
django.setup()
from config.serving import collecting

class Knot:
    def __init__(self):
        self.itself = self

collecting.SLOW_SECONDS, collecting.MOST_STRAY_BLOCKS = 0, 20_000
collecting.Collector().start()
knot = Knot()
seen = weakref.ref(knot)
gc.collect()
del knot
gc.collect()
print(seen() is None)

pile = [str(number) for number in range(30_000)]
gc.collect()
gc.collect()
print(seen() is None)
"""


def test_frozen_cycles_are_left_alone_until_many_have_piled_up():
    command = [sys.executable, "-c", CYCLES_THAT_OUTLIVE_A_COLLECTION]
    assert subprocess.check_output(command, text=True).split() == ["False", "True"]
