"""A socket that is only coming back leaves the run to whoever took it meanwhile."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus


@pytest.fixture
def connect(site):
    guest = site.api.guest()
    run = guest.start("die")
    return lambda query="", caller=guest: site.connect(caller, run, query=query)


def assert_turned_away(connect, query):
    with pytest.raises(ConnectionClosed) as closed:
        connect(query)
    assert closed.value.rcvd.code == 4409


def test_a_client_resumes_as_often_as_it_needs(connect):
    connect("?client=a").close()
    connect("?client=a&resume=1").close()
    assert connect("?client=a&resume=1").command("next")["phase"] == "playing"


@pytest.mark.parametrize("newer_query", ["", "?client=b"])
@pytest.mark.parametrize("older_query", ["?client=a&resume=1&epoch=0", "?resume=1"])
def test_a_client_cannot_resume_once_another_has_connected(connect, older_query, newer_query):
    connect("?client=a").close()
    newer = connect(newer_query)

    assert_turned_away(connect, older_query)

    assert newer.command("next")["phase"] == "playing"
    connect("?client=a")
    assert newer.close_code() == 4409


def test_a_client_that_never_got_through_resumes_if_nobody_else_has_come(connect):
    connect().close()
    assert_turned_away(connect, "?client=a&resume=1&epoch=0")
    assert connect("?client=a&resume=1&epoch=1").run["seq"] == 0


def test_a_clients_own_late_attempt_is_not_called_a_takeover(connect):
    current = connect("?client=a")
    connect("?client=a&resume=1").close()
    assert current.close_code() == 1013


@pytest.mark.parametrize(
    "query", ["?client=%00%ff&epoch=" + "9" * 30, "?client=" + "a" * 33, "?=&"]
)
def test_values_of_the_wrong_form_count_as_left_out(connect, query):
    older = connect(query)
    connect(query)
    assert older.close_code() == 4409


def test_a_stranger_who_resumes_learns_nothing(site, connect):
    with pytest.raises(InvalidStatus) as refused:
        connect("?client=a&resume=1", site.api.guest())
    assert refused.value.response.status_code == 403
