import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from games.actions.passwords import change_password, reset_path
from games.actions.players import create_guest
from games.errors import BadInputError
from games.models import Player
from tests.support.api import Api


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
