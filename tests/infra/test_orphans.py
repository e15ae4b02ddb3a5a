import subprocess
import sys

PARENT = """
import os, time
from games.dailies.set_builder import set_builder

set_builder.use_helper_process()
print(set_builder.run(os.getpid), flush=True)
time.sleep(60)
"""


def test_a_helper_ends_when_its_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        helper_id = int(parent.stdout.readline())
        assert helper_id != parent.pid

        parent.kill()

        # The helper shares the pipe, which therefore ends only when it does.
        assert parent.communicate(timeout=30) == (b"", None)
