import pytest

from tests.support.api import refusal


@pytest.mark.parametrize("key", ["aaaaaaaa\\000aaaaaaaa", "\\377" * 32])
def test_a_cookie_that_no_session_could_have_is_never_looked_up(
    db, client, django_assert_num_queries, key
):
    with django_assert_num_queries(0):
        response = client.get("/api/v1/me", headers={"Cookie": f'sessionid="{key}"'})
    assert refusal(response) == (401, "unknown_caller")
