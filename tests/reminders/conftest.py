from contextlib import ExitStack

import pytest

from games.reminders.services import SERVICES, Service
from stack.push_service import PushService


@pytest.fixture
def new_service(monkeypatch):
    """Starts a stand-in. The real services are off the list meanwhile, so none can be reached."""
    for name in list(SERVICES):
        monkeypatch.delitem(SERVICES, name)

    def start(listed=True, takes_topic=True, **behaviour):
        service = running.enter_context(PushService(**behaviour))
        if listed:
            entry = Service(("127.0.0.1",), "http", service.port, takes_topic)
            monkeypatch.setitem(SERVICES, f"stand-in {len(SERVICES)}", entry)
        return service

    with ExitStack() as running:
        yield start


@pytest.fixture
def service(new_service):
    return new_service()
