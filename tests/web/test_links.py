import pytest

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("/races/", "/races"),
        ("/leagues//", "/leagues"),
        ("/leaderboards/die/today/?around=Ada", "/leaderboards/die/today?around=Ada"),
        ("/races/K7M2QX9DW4HP).", "/races/K7M2QX9DW4HP"),
        ("/invites/ab-c_-!", "/invites/ab-c_-"),
        ("/players/J.%20Zo%C3%AB_%E2%80%9D,", "/players/J.%20Zo%C3%AB_"),
        ("/reset/MQ/abc-123%3E", "/reset/MQ/abc-123"),
        ("/archive%E3%80%82", "/archive"),
        ("/how-to-play%20", "/how-to-play"),
        ("/).", "/"),
        ("/admin/.", "/admin/"),
        ("/admin.", "/admin/"),
    ],
)
def test_what_a_chat_app_left_on_a_link_is_forgiven(client, given, meant):
    assert client.get(given).url == meant


@pytest.mark.parametrize("path", ["/nowhere/", "/api/v1/schema/", "/%2Felsewhere.example/."])
def test_a_link_to_nothing_is_still_not_found(client, path):
    assert client.get(path).status_code == 404


def test_pages_that_end_in_a_slash_keep_it(client):
    assert client.get("/").status_code == 200
    assert client.get("/admin/").url == "/admin/login/?next=/admin/"
