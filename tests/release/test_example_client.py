import re
import subprocess
import sys

import httpx

from stack.site import CHECKOUT

EXAMPLE = CHECKOUT / "examples" / "practice.py"


def test_the_example_plays_a_perfect_practice_run(site):
    printed = subprocess.check_output([sys.executable, EXAMPLE, site.url], text=True, timeout=120)

    review_url = re.fullmatch(r"Scored 532 in \d+ ms: (\S+)\n", printed)[1]
    assert httpx.get(review_url).status_code == 200


def test_the_example_stays_short():
    assert len(EXAMPLE.read_text().splitlines()) < 60
