import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.management import call_command
from django.db import connection

from games.accounts.actions.passwords import change_password, reset_path
from games.accounts.actions.players import create_guest
from games.accounts.models import Player, Token
from games.errors import BadInputError
from tests.support.api import PASSWORD, Api, refusal
from tests.support.play import account


def test_no_transaction_waits_on_a_hash(transactional_db, monkeypatch):
    encode, in_transaction = MD5PasswordHasher.encode, []

    def watched(*args):
        in_transaction.append(connection.in_atomic_block)
        return encode(*args)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    Api().guest().sign_up("Alice")
    Api().guest().sign_in("Alice")
    change_password(Player.objects.get(), "a different horse")
    assert in_transaction == [False] * 3


def test_a_guest_has_no_reset_link(db):
    with pytest.raises(BadInputError):
        reset_path(create_guest())


def test_a_password_changed_while_the_old_one_is_being_checked_gives_no_token(api, monkeypatch):
    alice, verify = account("Alice"), MD5PasswordHasher.verify

    def change_meanwhile(*args):
        change_password(alice, "a different horse")
        return verify(*args)

    monkeypatch.setattr(MD5PasswordHasher, "verify", change_meanwhile)
    response = api.post("/sessions", {"name": "Alice", "password": PASSWORD})
    assert refusal(response) == (401, "bad_credentials")
    assert not Token.objects.exists()


def test_a_name_is_no_password(api):
    def sign_up(password):
        return api.post("/players", {"name": "Wilhelmina77", "password": password})

    assert refusal(sign_up("wilhelmina77")) == (400, "bad_password")
    assert sign_up("Wilhelmina77 rides").status_code == 201


def test_the_hosts_command_ends_tokens_too(transactional_db, monkeypatch):
    alice = Api().sign_up("Alice")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a different horse")
    call_command("changepassword", "Alice")
    assert alice.get("/me").status_code == 401
    assert Player.objects.get().check_password("a different horse")
