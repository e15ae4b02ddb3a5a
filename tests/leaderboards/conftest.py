import pytest

from games.infra.cache import redis_client
from games.leaderboards import rank_index as index_module
from games.leaderboards.rank_index import rank_index
from stack.process import NotInstalledError
from stack.storage import Redis


@pytest.fixture
def redis_server():
    try:
        with Redis() as server:
            yield server
    except NotInstalledError as error:
        pytest.skip(str(error))


@pytest.fixture
def index(db, clock, redis_server, settings, monkeypatch):
    """The rank index, on a Redis of its own."""
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(index_module, "REST_SECONDS", 0)
    redis_client.cache_clear()
    yield rank_index()
    redis_client.cache_clear()
