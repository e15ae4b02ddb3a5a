import pytest
from django.template.loader import render_to_string
from pytest_django.asserts import assertContains


def test_an_unknown_address_gets_the_sites_own_page(client, db):
    assertContains(client.get("/nowhere"), "No way through here", status_code=404)


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500", "503"])
def test_an_error_page_needs_no_request_or_database_and_keeps_its_message_as_text(name):
    page = render_to_string(f"{name}.html", {"message": "<b>why</b>"})
    assert "&lt;b&gt;why&lt;/b&gt;" in page
