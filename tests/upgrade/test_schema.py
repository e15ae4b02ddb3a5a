"""A client made from a release's OpenAPI schema finds all of its names in today's."""

import pytest

from tests.upgrade import FIXTURES
from tests.upgrade.schema import listed_promises


@pytest.mark.parametrize("kept", sorted(FIXTURES.glob("*/schema.txt")), ids=lambda p: p.parent.name)
def test_every_released_operation_and_field_is_still_described(client, kept):
    released = set(kept.read_text(encoding="utf-8").splitlines())
    assert "Me.open_runs" in released
    assert released - set(listed_promises(client.get("/api/v1/schema").json())) == set()
