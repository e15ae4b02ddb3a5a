import pytest

from games.curation.actions import drafts, previews
from games.curation.actions.scheduling import schedule, schedule_puzzles
from games.curation.puzzles import generated
from games.dailies.actions.days import ensure_day, today
from games.engine.rules import rules_for
from tests.support.play import play_daily
from tests.support.staff import MIDNIGHT, TOMORROW, TOWERS, curator, draft_by, listed, ranks

pytestmark = pytest.mark.usefixtures("api")


def test_whoever_saw_a_draft_before_or_after_its_scheduling_does_not_rank(clock):
    author, early, late, other = map(curator, ["Author", "Early", "Late", "Other"])
    draft = draft_by(author)
    previews.record_draft_preview(early, draft)
    schedule(draft, TOMORROW)
    previews.record_draft_preview(late, draft)
    clock.move_to(MIDNIGHT)
    assert [ranks(each) for each in (author, early, late, other)] == [False, False, False, True]


def test_a_look_outlasts_every_edit_of_the_draft(clock):
    author = curator()
    draft = draft_by(author, TOWERS[:1])
    drafts.revise(draft, TOWERS[1:])
    schedule(draft, TOMORROW)
    clock.move_to(MIDNIGHT)
    assert not ranks(author)


def test_a_look_at_the_original_counts_for_a_scheduled_copy(clock):
    reader = curator("Reader")
    original = draft_by(curator())
    schedule(draft_by(curator("Copier"), original.puzzles[::-1]), TOMORROW)
    previews.record_draft_preview(reader, original)
    clock.move_to(MIDNIGHT)
    assert not ranks(reader)


def test_a_look_survives_export_deletion_and_import(clock):
    author = curator()
    draft = draft_by(author, generated(rules_for("tower")))
    exported = draft.puzzles
    drafts.delete_draft(draft)
    schedule_puzzles("tower", [*TOWERS, *exported[-2:]], TOMORROW)
    clock.move_to(MIDNIGHT)
    assert not ranks(author)


def test_a_look_at_a_copy_counts_for_the_generated_day_it_came_from(clock):
    copier = curator()
    draft_by(copier, ensure_day("tower", TOMORROW).puzzle_set.puzzles)
    clock.move_to(MIDNIGHT)
    assert not ranks(copier)


def test_one_short_puzzle_in_common_is_taken_for_chance(clock):
    author = curator()
    draft_by(author, TOWERS)
    schedule_puzzles("tower", [TOWERS[0], *generated(rules_for("tower"))[:20]], TOMORROW)
    clock.move_to(MIDNIGHT)
    assert ranks(author)


def test_a_look_after_finishing_costs_nothing(clock):
    patient, hasty = curator("Patient"), curator("Hasty")
    previews.record_day_preview(hasty, today("tower"), "The set")
    play_daily(patient, solve=1)
    play_daily(hasty, solve=1)
    clock.shift(60)
    previews.record_day_preview(patient, today("tower"), "The set")
    assert listed() == ["Patient"]


def test_a_first_short_puzzle_that_a_generated_day_has_by_chance_costs_nothing():
    author = curator()
    draft_by(author, today("tower").puzzle_set.puzzles[:1])
    assert ranks(author)


def test_a_short_set_counts_for_a_curated_day_that_was_built_on_it(clock):
    author = curator()
    draft_by(author, TOWERS[:1])
    schedule_puzzles("tower", [TOWERS[0], *generated(rules_for("tower"))[:20]], TOMORROW)
    clock.move_to(MIDNIGHT)
    assert not ranks(author)
