import pytest

from games.accounts.limits import NEW_PLAYERS, SIGN_INS
from games.errors import TooManyError
from games.runs.limits import NEW_RUNS
from games.web.limits import Limit, address_of
from tests.support.api import refusal

TWICE = Limit("tries", most=2, seconds=60)


@pytest.fixture
def request_from(rf, clock):
    return lambda address: rf.get("/", REMOTE_ADDR=address)


def test_an_address_is_refused_past_its_limit_until_the_window_turns(request_from, clock):
    request = request_from("192.0.2.1")
    TWICE.spend(request)
    TWICE.spend(request)
    with pytest.raises(TooManyError, match="Too many tries from your address") as refused:
        TWICE.spend(request)
    TWICE.spend(request_from("192.0.2.2"))
    clock.shift(refused.value.retry_after)
    TWICE.spend(request)


def test_limits_can_be_turned_off(request_from, settings):
    settings.FEWEST_RATE_LIMITS = False
    for _ in range(5):
        TWICE.spend(request_from("192.0.2.1"))


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [("2001:db8::1:2", "2001:db8::/64"), ("::ffff:192.0.2.1", "192.0.2.1"), ("::1%lo", "::/64")],
)
def test_changing_the_end_of_an_ipv6_address_gains_nothing(request_from, address, counted_as):
    assert address_of(request_from(address)) == counted_as


@pytest.mark.parametrize("limit", [NEW_PLAYERS, NEW_RUNS, SIGN_INS])
def test_a_class_of_two_hundred_can_each_do_it_four_times(request_from, limit):
    request = request_from("192.0.2.1")
    for _ in range(200 * 4):
        limit.spend(request)


@pytest.mark.parametrize(
    ("limit", "route", "body"),
    [
        (NEW_PLAYERS, "/guests", None),
        (NEW_RUNS, "/runs", {"game": "tower", "mode": "daily"}),
        (SIGN_INS, "/sessions", {"name": "Alice", "password": "wrong"}),
    ],
)
def test_the_api_refuses_with_the_time_to_wait(api, request_from, limit, route, body):
    guest, request = api.guest(), request_from("127.0.0.1")
    with pytest.raises(TooManyError):  # noqa: PT012
        for _ in range(limit.most + 1):
            limit.spend(request)
    response = guest.post(route, body)
    assert refusal(response) == (429, "rate_limited")
    assert 0 < int(response["Retry-After"]) <= limit.seconds


def test_a_page_refuses_with_the_time_to_wait(db, client, request_from):
    for _ in range(NEW_RUNS.most):
        NEW_RUNS.spend(request_from("127.0.0.1"))
    page = client.post("/games/tower/start", {"mode": "daily"})
    assert page.status_code == 429
    assert 0 < int(page["Retry-After"]) <= NEW_RUNS.seconds
