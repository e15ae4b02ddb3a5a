from datetime import date, timedelta

import pytest

from games.curation.actions import drafts
from games.curation.actions.scheduling import schedule, schedule_puzzles, unschedule
from games.curation.models import Draft
from games.curation.puzzles import generated
from games.dailies.actions.days import ensure_day, today
from games.dailies.models import Day, PuzzleSet
from games.engine.rules import rules_for
from games.errors import BadInputError, ConflictError
from games.runs.models import Run
from solvers.commitment import commitment
from tests.support.play import play
from tests.support.staff import (
    MIDNIGHT,
    TODAY,
    TOMORROW,
    TOWERS,
    UNSOLVABLE,
    curator,
    draft_by,
    puzzles_on,
)

pytestmark = pytest.mark.usefixtures("api")


@pytest.fixture
def draft(api):
    return draft_by(curator())


def test_a_scheduled_set_takes_the_generated_ones_place(api, clock, draft):
    ensure_day("tower", TOMORROW)
    schedule(draft, TOMORROW)
    assert api.get(f"/games/tower/days/{TOMORROW}").status_code == 404

    clock.move_to(MIDNIGHT)
    opened = api.get("/games/tower/days/today").json()
    assert (opened["curated"], opened["generator"], opened["title"]) == (True, None, "Winter")
    clock.shift(timedelta(days=2))
    closed = api.get(f"/games/tower/days/{TOMORROW}").json()
    assert closed["puzzles"] == TOWERS
    assert opened["commitment"] == commitment(closed["seed"], TOWERS)
    assert not PuzzleSet.objects.filter(day=None).exists()


def test_an_unscheduled_day_is_generated(clock, draft):
    schedule(draft, TOMORROW)
    unschedule("tower", TOMORROW)
    clock.move_to(MIDNIGHT)
    assert not today("tower").puzzle_set.curated


def test_a_wrong_par_is_never_published():
    schedule_puzzles("tower", [{**TOWERS[0], "par": 9}], TOMORROW)
    assert puzzles_on(TOMORROW) == TOWERS[:1]


def test_every_unfit_puzzle_is_named_and_nothing_is_saved():
    solved = {**TOWERS[0], "goal": TOWERS[0]["start"]}
    with pytest.raises(BadInputError, match=r"Puzzle 2: .*Puzzle 3: .*par 0"):
        schedule_puzzles("tower", [TOWERS[0], UNSOLVABLE, solved], TOMORROW)
    assert not Draft.objects.exists()
    assert not Day.objects.filter(date=TOMORROW).exists()


@pytest.mark.parametrize("on", [TODAY, TODAY - timedelta(days=3), date.min])
def test_only_a_coming_day_can_be_scheduled(draft, on):
    with pytest.raises(ConflictError, match="locked"):
        schedule(draft, on)


def test_the_last_date_of_the_calendar_is_refused_politely(draft):
    with pytest.raises(BadInputError, match="too far"):
        schedule(draft, date.max)


@pytest.mark.parametrize("seconds", [-2, 0, 1])
@pytest.mark.parametrize(
    "change",
    [
        lambda draft: unschedule("tower", TOMORROW),
        lambda draft: schedule_puzzles("tower", TOWERS[:1], TOMORROW, replace=True),
        lambda draft: drafts.revise(draft, TOWERS[:1]),
        lambda draft: drafts.revise(draft, TOWERS, "Another title"),
        drafts.delete_draft,
    ],
)
def test_a_day_is_locked_from_just_before_midnight(clock, draft, change, seconds):
    day = schedule(draft, TOMORROW)
    clock.move_to(MIDNIGHT + timedelta(seconds=seconds))
    with pytest.raises(ConflictError):
        change(draft)
    assert Day.objects.get(pk=day.pk).commitment == day.commitment
    assert puzzles_on(TOMORROW) == Draft.objects.get().puzzles == TOWERS


def test_a_curated_day_is_replaced_only_on_request(draft):
    schedule_puzzles("tower", TOWERS[:1], TOMORROW, "First")
    with pytest.raises(ConflictError, match="First"):
        schedule(draft, TOMORROW)
    schedule(draft, TOMORROW, replace=True)
    assert puzzles_on(TOMORROW) == TOWERS


def test_an_edit_reaches_the_coming_day(draft):
    schedule(draft, TOMORROW)
    drafts.revise(draft, TOWERS[::-1])
    assert puzzles_on(TOMORROW) == TOWERS[::-1]


def test_an_edit_that_would_spoil_a_scheduled_set_is_refused(draft):
    schedule(draft, TOMORROW)
    with pytest.raises(BadInputError, match="Unschedule"):
        drafts.revise(draft, [])
    assert Draft.objects.get().puzzles == TOWERS


def test_an_edit_from_a_stale_page_is_refused(draft):
    drafts.revise(Draft.objects.get(), TOWERS[:2])
    with pytest.raises(ConflictError, match="has changed"):
        drafts.revise(draft, TOWERS[:3])
    assert Draft.objects.get().puzzles == TOWERS[:2]


@pytest.mark.parametrize("game", ["tower", "die"])
def test_padding_fills_the_set_without_repeats(game):
    rules = rules_for(game)
    own = generated(rules)[1:4]
    drafts.schedule_drafts(
        [(draft_by(curator(), own, game=game), TOMORROW)], pad=True, replace=False
    )
    puzzles = puzzles_on(TOMORROW, game)
    assert puzzles[:3] == own
    assert len(set(map(rules.solver.essence, puzzles))) == rules.set_sizes[-1]


def test_a_range_is_filled_whole_or_not_at_all(draft):
    schedule_puzzles("tower", TOWERS[:1], TOMORROW + timedelta(days=1))
    plan = [(draft, TOMORROW + timedelta(days)) for days in range(2)]
    with pytest.raises(ConflictError):
        drafts.schedule_drafts(plan, pad=True, replace=False)
    assert not draft.days().exists()
    assert Draft.objects.get(pk=draft.pk).puzzles == TOWERS


def test_a_test_run_plays_a_snapshot_that_stays_secret_and_unranked(api, clock, draft):
    run = drafts.start_test(curator("Tess"), draft)
    drafts.revise(draft, TOWERS[:1])
    run = play(run, solve=len(TOWERS))
    assert run.solved == len(TOWERS)
    clock.shift(timedelta(days=400))
    assert api.guest().get(f"/runs/{run.id}").status_code == 404
    assert not Run.objects.rankable().exists()
