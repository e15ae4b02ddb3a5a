import pytest
from django.db import IntegrityError

from games import inserting
from games.inserting import insert_new, insert_rows, or_update
from games.models import Ledger, Player


def test_a_new_row_gets_its_id_and_reads_back_whole(db):
    player = Player(name="O'Neil", name_key="o-neil", is_guest=True)
    assert insert_new(player)
    stored = Player.objects.get(pk=player.pk)
    assert (stored.name, stored.is_guest, stored.created_at) == ("O'Neil", True, player.created_at)


def test_a_taken_row_fails_or_gives_way_as_asked(db):
    insert_new(Player(name="Ada", name_key="ada"))
    late = Player(name="Ada", name_key="ada")
    assert not insert_new(late, unless_taken=True)
    assert late.pk is None
    with pytest.raises(IntegrityError):
        insert_new(late)


def test_more_rows_than_fit_a_statement_are_all_stored(db, monkeypatch):
    monkeypatch.setattr(inserting, "_VALUES_A_STATEMENT", 6)
    Ledger.objects.create(board="0", size=99, stamp=7)
    rows = [(str(number), number, 1) for number in range(5)]

    ending = f"{or_update('board', ['size'])} RETURNING size, stamp"
    returned = insert_rows(Ledger, ("board", "size", "stamp"), rows, ending)

    assert sorted(returned) == [(0, 7), (1, 1), (2, 1), (3, 1), (4, 1)]
    assert Ledger.objects.count() == 5
