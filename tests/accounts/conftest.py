import pytest

from tests.support.pages import visiting_as
from tests.support.play import account


@pytest.fixture
def alice(db, clock):
    return account("Alice")


@pytest.fixture
def laptop(alice):
    """A browser in which Alice is signed in."""
    return visiting_as(alice)


@pytest.fixture
def mail_server(settings, mailoutbox):
    settings.EMAIL_URL = "smtp://localhost"
    return mailoutbox
