import pytest
from django.core.management import call_command


def test_the_schema_is_valid_and_complete(tmp_path):
    schema = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", schema)
    assert "/api/v1/runs/{run_id}:" in schema.read_text()


@pytest.mark.parametrize("accept", ["*/*", "text/html"])
def test_the_schema_is_served_as_json(client, accept):
    assert client.get("/api/v1/schema", headers={"Accept": accept}).json()["openapi"][0] == "3"
