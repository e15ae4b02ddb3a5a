import shutil
import subprocess
import time
from pathlib import Path

import pytest
import time_machine

from tests.providers.support import configure

_HERE = Path(__file__).parent


@pytest.fixture(scope="package")
def issuer(_live_server):
    node = shutil.which("node")
    if not (node and (_HERE.parents[1] / "node_modules" / "oidc-provider").is_dir()):
        pytest.skip("oidc-provider is not installed")
    returns = [
        f"{origin}/sign-in/{provider}/return"
        for origin in ("http://testserver", _live_server.url)
        for provider in ("school", "club")
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    # It ends when its input closes.
    with subprocess.Popen([node, _HERE / "provider.mjs", *returns], **pipes) as process:
        yield next(line.split()[1] for line in process.stdout if line.startswith("Issuer:"))


@pytest.fixture
def clock():
    """The provider's tokens are dated by the real time."""
    with time_machine.travel(time.time()) as traveller:
        yield traveller


@pytest.fixture
def providers(issuer, settings, db, clock):
    configure(settings, SCHOOL=issuer, CLUB=f"{issuer}/")
