"""The site's own settings, pointed away from anything that a real site may be using.

TEST_DATABASE_URL and TEST_REDIS_URL run the suite on PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

_data_dir = tempfile.mkdtemp(prefix="fewest-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

for _name in [name for name in os.environ if name.startswith("FEWEST_")]:
    del os.environ[_name]
os.environ["FEWEST_DATA_DIR"] = _data_dir
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ.get("TEST_REDIS_URL", "")
if os.environ["REDIS_URL"] and (_worker := os.environ.get("PYTEST_XDIST_WORKER")):
    # Tests empty Redis, so each parallel worker takes a database of its own.
    _database = f"/{int(_worker.removeprefix('gw')) + 1}"
    os.environ["REDIS_URL"] = urlsplit(os.environ["REDIS_URL"])._replace(path=_database).geturl()

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STATICFILES_DIRS  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, as in real use: a database in memory locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

STATICFILES_DIRS = [*STATICFILES_DIRS, Path(__file__).parent / "toy_game" / "static"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
FEWEST_HOLD_SUSPECT_RUNS = False  # Tests play at a bot's pace.
# Tests run each task and job when they mean to.
FEWEST_SCHEDULE_IN_PROCESS = FEWEST_JOBS_IN_PROCESS = False
