import json

import pytest
from django.db import connection

from games.dailies.actions.sets import generate_set, take_fresh_set
from games.dailies.models import Purpose, PuzzleSet


def stored_text(puzzle_set):
    with connection.cursor() as cursor:
        query = "SELECT CAST(puzzles AS text) FROM games_puzzleset WHERE id = %s"
        return cursor.execute(query, [puzzle_set.pk]).fetchone()[0]


@pytest.mark.parametrize("purpose", [Purpose.SPARE, Purpose.PRACTICE, Purpose.RACE])
def test_a_set_for_few_players_is_stored_small_and_reads_back_whole(db, purpose):
    (made := generate_set("tower", purpose)).save()
    assert PuzzleSet.objects.get().puzzles == made.puzzles
    assert PuzzleSet.objects.values_list("puzzles", flat=True).get() == made.puzzles
    assert len(stored_text(made)) < len(json.dumps(made.puzzles)) / 4


def test_a_spare_set_is_the_same_once_it_is_taken(db):
    (spare := generate_set("die", Purpose.SPARE)).save()
    assert take_fresh_set("die", Purpose.PRACTICE).puzzles == spare.puzzles


def test_a_dailys_set_stays_plain_json(db):
    (made := generate_set("die", Purpose.DAILY)).save()
    assert json.loads(stored_text(made)) == made.puzzles
