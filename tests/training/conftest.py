import pytest

from tests.support.play import account
from tests.support.training import stock_up


@pytest.fixture
def ada(db, clock):
    stock_up("tower")
    return account("Ada")
