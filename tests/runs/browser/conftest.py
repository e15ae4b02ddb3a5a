import json

import pytest

from tests.support.relay import Relay


@pytest.fixture
def relay(site):
    with Relay(site.url) as relay:
        yield relay


@pytest.fixture
def distant_page(new_page, relay):
    """A phone that reaches the site through the relay."""
    return new_page(base_url=relay.url)


@pytest.fixture
def record_frames():
    """Starts recording a page's socket, and returns the lists of frames sent and received."""

    def record(page):
        sent, received = [], []

        def listen(socket):
            socket.on("framesent", lambda text: sent.append(json.loads(text)))
            socket.on("framereceived", lambda text: received.append(json.loads(text)))

        page.on("websocket", listen)
        return sent, received

    return record
