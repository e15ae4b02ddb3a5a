"""Stored medals always equal those that ranking the player on every leaderboard gives."""

from datetime import timedelta

import pytest
from django.db import transaction

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.privacy import set_private
from games.accounts.models import Player
from games.dailies.actions.days import ensure_day
from games.engine.rules import GAMES
from games.medals.actions import has_medals_due
from games.medals.models import Award, Ceremony
from games.medals.queries import medals_of
from games.medals.tasks import hold_ceremonies
from games.moderation.actions.decisions import ban, remove_run, undo, void_day
from tests.support.jobs import run_jobs
from tests.support.leaderboards import TODAY, crowd, result
from tests.support.staff import moderator

EARLIER = TODAY - timedelta(days=27)  # Its day, its week and its month have closed.

CHANGES = {
    "a ban": lambda maud, first: ban(maud, first, "Cheating"),
    "a removal": lambda maud, first: remove_run(maud, first.runs.get(), "Cheating"),
    "a void day": lambda maud, first: void_day(maud, ensure_day("die", EARLIER), "Broken"),
    "going private": lambda maud, first: set_private(first, True),
    "a deletion": lambda maud, first: delete_player(first),
    "a late result": lambda maud, first: result("Late", 0, 1, game="die", on=EARLIER),
}


def everyones():
    players = Player.objects.filter(deleted_at=None).order_by("pk")
    return {each.name: medals for each in players if (medals := medals_of(each, GAMES["die"]))}


def worked_out():
    with transaction.atomic():
        Ceremony.objects.all().delete()
        medals = everyones()
        transaction.set_rollback(True)
    return medals


def hold():
    hold_ceremonies()
    run_jobs()
    assert not has_medals_due("die")


@pytest.fixture
def first(db, clock):
    """Of 40. The second and third are tied, and the first three are perfect."""
    results = [(0, 900), (0, 1000), (0, 1000), *((extra, 1000) for extra in range(1, 38))]
    first, *_ = crowd(results, game="die", on=EARLIER)
    hold()
    return first


def test_a_ceremony_stores_the_medals_of_closed_leaderboards(first):
    kinds = Award.objects.filter(period=str(EARLIER)).values_list("kind", flat=True)
    assert sorted(kinds) == ["gold", *["perfect"] * 3, "silver", "silver", "tenth"]
    assert everyones() == worked_out()


@pytest.mark.parametrize("change", CHANGES)
def test_a_later_change_shows_at_once_and_after_the_next_ceremony(first, change):
    before = everyones()
    CHANGES[change](moderator(), first)
    assert everyones() == worked_out() != before
    hold()
    assert everyones() == worked_out() != before


def test_an_undone_ban_gives_the_medals_back(first):
    before, maud = everyones(), moderator()
    decision = ban(maud, first, "Cheating")
    hold()
    undo(maud, decision, "A mistake")
    assert everyones() == before
    hold()
    assert everyones() == before


def test_a_day_that_has_closed_since_the_last_ceremony_counts_already(first, clock):
    result("Ada", 3, game="die")
    clock.shift(timedelta(days=1))
    assert [medal.kind for medal in everyones()["Ada"]] == ["gold"]
    hold()
    assert [medal.kind for medal in everyones()["Ada"]] == ["gold"]


def test_a_ban_counts_while_the_date_has_stepped_back_to_an_awarded_day(first, clock):
    ada = result("Ada", 3, game="die")
    result("Bo", 4, game="die")
    clock.shift(timedelta(days=1))
    hold()
    clock.shift(timedelta(days=-1))
    hold()
    ban(moderator(), ada, "Cheating")
    clock.shift(timedelta(days=1))
    hold()
    assert [medal.kind for medal in everyones()["Bo"]] == ["gold"]
