from tests.runs.conftest import clock

__all__ = ["clock"]
