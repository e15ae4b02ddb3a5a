import shutil
import signal
from dataclasses import dataclass

import pytest

from stack.site import Web, Worker
from stack.storage import Postgres, Redis
from tests.stack.support import SECRET, at_once, fewest, or_skip, together


@dataclass
class Cluster:
    settings: dict
    postgres: Postgres
    redis: Redis
    webs: list[Web]
    worker: Worker


def _settings(data_dir, **more):
    return {
        "FEWEST_DATA_DIR": str(data_dir),
        "FEWEST_SECRET_KEY": SECRET,
        "FEWEST_METRICS_TOKEN": SECRET,
        "FEWEST_HOLD_SUSPECT_RUNS": "0",
        **more,
    }


@pytest.fixture(scope="module")
def postgres():
    with or_skip(), Postgres() as server:
        yield server


def _migrated(settings):
    assert fewest(settings, "migrate").returncode == 0
    return settings


@pytest.fixture(scope="package")
def _sqlite_tables(tmp_path_factory):
    return _migrated(_settings(tmp_path_factory.mktemp("tables")))["FEWEST_DATA_DIR"]


@pytest.fixture(scope="module")
def _postgres_tables(postgres, tmp_path_factory):
    settings = _settings(tmp_path_factory.mktemp("tables"), DATABASE_URL=postgres.new_database())
    return _migrated(settings)["DATABASE_URL"]


@pytest.fixture
def on_sqlite(request, tmp_path):
    """The settings of a new, empty site."""
    if request.node.get_closest_marker("migrated"):
        shutil.copytree(request.getfixturevalue("_sqlite_tables"), tmp_path / "data")
    return _settings(tmp_path / "data")


@pytest.fixture
def on_postgres(request, postgres, tmp_path):
    """The settings of a new, empty site with PostgreSQL and Redis."""
    is_migrated = request.node.get_closest_marker("migrated")
    url = postgres.new_database(is_migrated and request.getfixturevalue("_postgres_tables"))
    with or_skip(), Redis() as redis:
        yield _settings(tmp_path, DATABASE_URL=url, REDIS_URL=redis.url)


@pytest.fixture(scope="module")
def _cluster(postgres, tmp_path_factory):
    with or_skip(), Redis() as redis:
        settings = _settings(
            tmp_path_factory.mktemp("cluster"),
            DATABASE_URL=postgres.new_database(),
            REDIS_URL=redis.url,
        )
        with together(Web(settings), Web(settings), Worker(settings)) as (*webs, worker):
            yield Cluster(settings, postgres, redis, webs, worker)


@pytest.fixture
def cluster(_cluster):
    """Two web processes and a worker, which began together on an empty database."""
    for group in ([_cluster.postgres, _cluster.redis], [*_cluster.webs, _cluster.worker]):
        at_once(lambda process: process.running or process.start(), group)
    return _cluster


@pytest.fixture(scope="package", autouse=True)
def _tidy_up_when_terminated():
    """The servers have process groups of their own, and would outlive a cancelled test run."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    yield
    signal.signal(signal.SIGTERM, before)
