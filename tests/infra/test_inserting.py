from games.infra import inserting
from games.infra.inserting import insert_rows, or_update
from games.leaderboards.models import BoardVersion


def test_more_rows_than_fit_a_statement_are_all_stored(db, monkeypatch):
    monkeypatch.setattr(inserting, "_VALUES_A_STATEMENT", 6)
    BoardVersion.objects.create(board="0", size=99, stamp=7)
    rows = [(str(number), number, 1) for number in range(5)]

    ending = f"{or_update('board', ['size'])} RETURNING size, stamp"
    returned = insert_rows(BoardVersion, ("board", "size", "stamp"), rows, ending)

    assert sorted(returned) == [(0, 7), (1, 1), (2, 1), (3, 1), (4, 1)]
    assert BoardVersion.objects.count() == 5
