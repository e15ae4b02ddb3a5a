import pytest

from tests.runs.conftest import clock

__all__ = ["clock"]


@pytest.fixture(autouse=True)
def holding(settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
