from datetime import timedelta

import pytest
from django.test import Client

from games.accounts.login_limits import FROM_NEW_ADDRESSES, FROM_ONE_ADDRESS
from tests.support.api import PASSWORD
from tests.support.pages import sign_in, words
from tests.support.play import account


@pytest.fixture(autouse=True)
def alice(db, clock):
    return account("Alice")


def attempt(password, name="Alice", at=1):
    body = {"name": name, "password": password}
    client = Client(REMOTE_ADDR=f"127.0.1.{at}")
    return client.post("/api/v1/sessions", body, "application/json").status_code


def test_guessing_from_one_address_stops_for_minutes_and_only_there(clock):
    assert {attempt("wrong") for _ in range(FROM_ONE_ADDRESS.most)} == {401}
    assert attempt(PASSWORD) == attempt(PASSWORD, "AIice") == 429
    assert "Too many wrong passwords" in words(sign_in(Client(REMOTE_ADDR="127.0.1.1"), "Alice"))
    assert attempt(PASSWORD, at=2) == 201
    clock.shift(timedelta(minutes=5))
    assert attempt(PASSWORD) == 201


def test_guessing_from_many_addresses_stops_but_not_where_the_owner_signs_in():
    assert attempt(PASSWORD, at=200) == 201
    guesses = [attempt("wrong", at=at) for at in range(FROM_NEW_ADDRESSES.most + 1)]
    assert (guesses[0], guesses[-1]) == (401, 429)
    assert attempt(PASSWORD, at=200) == 201


def test_the_right_password_is_never_held_against_anyone():
    assert {attempt(PASSWORD) for _ in range(FROM_ONE_ADDRESS.most + 1)} == {201}
    assert {attempt(PASSWORD, at=at) for at in range(FROM_NEW_ADDRESSES.most + 2)} == {201}


def test_a_class_of_200_signs_in_from_one_address_with_a_slip_each():
    for number in range(200):
        name = account(f"Pupil {number}").name
        assert (attempt("slip", name), attempt(PASSWORD, name)) == (401, 201)
