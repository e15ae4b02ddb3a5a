import pytest
from django.utils import translation

from games.runs.models import Run
from games.runs.reasons import Reason, in_words
from games.trust.models import Hold
from tests.support.play import account, play_daily

TAPS = "Solved faster than a person can look and tap: 2 of 3 puzzles, 4 moves in 0.02 s."
WITH_FIGURES = [
    (TAPS, "0,02"),
    (
        "Solved 4 puzzles at least 24 times as quickly as new players do:"
        " in 3.5\xa0s, where they take about 1,200\xa0s.",
        "1.200",
    ),
    ("Solved 9 puzzles, many of them hard, without once pausing for 0.9 s to look.", "0,9"),
]


def test_a_hold_is_stored_without_the_language_that_was_active(db):
    with translation.override("de"):
        run = play_daily(account("Robot"), solve=4, move_ms=1)
    code, figures = run.hold.reasons[0]
    assert (code, set(figures)) == ("taps", {"suspect", "count", "moves", "seconds"})
    assert run.verdict_reason == Reason(code, figures).stored
    assert run.verdict_text.startswith("Solved faster than a person can look and tap: 4 of 4")


@pytest.mark.parametrize(("sentence", "german_figure"), WITH_FIGURES)
def test_a_sentence_of_an_earlier_release_follows_its_reader(sentence, german_figure):
    run = Run(verdict_reason=sentence)
    assert run.verdict_text == sentence
    with translation.override("de"):
        assert german_figure in run.verdict_text


@pytest.mark.parametrize(
    "code", ["invitation", "event_invitation", "confirmed", "vouched", "shown_before"]
)
def test_an_earlier_sentence_without_figures_is_translated(code, monkeypatch):
    sentence = str(Reason(code, {}))
    monkeypatch.setattr("games.runs.reasons.gettext", str.upper)
    assert in_words(sentence) == sentence.upper()


def test_a_hold_of_an_earlier_release_follows_its_reader():
    hold = Hold(reasons=[["taps", {"sentence": TAPS}]])
    assert hold.sentences == [TAPS]
    with translation.override("de"):
        assert "0,02" in hold.sentences[0]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "Played by a friend.",
        "confirmed",
        '["taps"',
        '["taps", {}]',
        '["other", {}]',
        '["taps", 1]',
        '["vouched", {}]',
        r'["x", {"sentence": "\ud800"}]',
        '["taps", {"sentence": 1}]',
        '["taps", ["sentence"]]',
        '["", ' + "[" * 5000,
    ],
    ids=lambda typed: typed[:30],
)
def test_a_judges_words_are_shown_as_typed(typed):
    assert in_words(typed) == typed
