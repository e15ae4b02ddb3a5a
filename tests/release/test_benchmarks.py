import re
import subprocess
import sys

import pytest

from benchmarks.__main__ import MEASURES
from benchmarks.rig import STOCKED_SITE
from stack.site import CHECKOUT


@pytest.mark.parametrize("measure", MEASURES)
def test_a_benchmark_still_runs(measure, tmp_path_factory, monkeypatch):
    monkeypatch.setenv(STOCKED_SITE, str(tmp_path_factory.getbasetemp() / "stocked.sqlite3"))
    command = [sys.executable, "-m", "benchmarks", measure, "--storage=sqlite", "--scale=0.01"]
    printed = subprocess.check_output(command, cwd=CHECKOUT, text=True, timeout=600)

    assert re.search(r"[≤≥] [\d,.]+: (met|MISSED)", printed)
