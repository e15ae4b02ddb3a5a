"""What a league's sets store is the same in every language, and their pages follow the reader's."""

import json
import re

from django.template.loader import render_to_string
from django.utils import translation

from games.curation import models
from games.curation.cards import cards_of, difficulty_curve
from games.curation.changes import describe
from games.curation.puzzles import refuse_par_zero
from games.engine.rules import rules_for
from solvers import tower
from solvers.fields import quoted
from solvers.notations import read_puzzles
from tests.curation.leagues import league_of, set_by
from tests.support.play import account
from tests.support.staff import TOWERS, UNSOLVABLE


def test_a_sets_name_is_translated_where_it_is_shown_and_not_where_it_is_stored(db, monkeypatch):
    monkeypatch.setattr(models, "_", lambda message: f"[{message}]")
    owner = account("Olga")
    untitled = set_by(owner, league_of(owner), title="")
    assert str(untitled) == f"[Untitled set {untitled.pk}]"
    assert owner.looks.get().subject == f"Set {untitled.pk}: Untitled set {untitled.pk}"
    assert str(models.Draft(title="Winter (copy)")) == "[Winter (copy)]"


def test_each_stored_change_is_told_in_a_sentence_of_its_own():
    changes = [{"kind": "renamed", "title": "100%"}, {"kind": "padded", "number": 5}]
    assert describe([*changes, {"kind": "added", "number": 6}, {"kind": "edited"}]) == (
        "The set was renamed “100%”. The set was filled up to 5 puzzles. Puzzle 6 was added."
        " More changes followed."
    )


def test_problems_keep_the_files_order_whatever_their_places_are_called():
    solved = {**TOWERS[0], "goal": TOWERS[0]["start"]}
    with translation.override("de"):
        reading = read_puzzles(tower, "\n".join(map(json.dumps, [UNSOLVABLE, solved, UNSOLVABLE])))
        refuse_par_zero(reading)
    assert [each.place for each in reading.problems] == ["Zeile 1", "Zeile 2", "Zeile 3"]
    assert reading.notation == "Fewest JSON"


def test_a_quote_is_fenced_only_in_a_language_that_runs_right_to_left():
    assert (quoted([3, 2]), quoted("سطر")) == ("[3, 2]", '"سطر"')
    with translation.override("ar"):
        assert quoted([3, 2]) == "\u2068[3, 2]\u2069"


def test_the_curve_is_drawn_with_decimal_points_in_german():
    curve = difficulty_curve(cards_of(rules_for("tower"), TOWERS))
    with translation.override("de"):
        chart = render_to_string(
            "curation/_curve.html", {"curve": curve, "curve_segments": [curve[:2]]}
        )
    assert 'cx="12.5%"' in chart
    assert not re.search(r'="\d+,\d', chart)
