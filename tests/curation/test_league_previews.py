"""Whoever has seen a league's set plays it unranked, and nobody else does."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.accounts.models import Player
from games.curation.actions.drafts import delete_draft, revise
from games.curation.actions.previews import record_draft_preview
from games.curation.actions.scheduling import schedule
from games.curation.queries import raceable_drafts
from games.errors import ConflictError
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.actions import join_league
from games.races.models import RACE_LENGTH, Race
from solvers.notations import export
from tests.curation.leagues import event_of, league_of, set_by
from tests.support.api import refusal
from tests.support.events import HOURS, make_event, play_event
from tests.support.pages import visiting_as
from tests.support.play import account
from tests.support.rooms import open_room, start_race
from tests.support.staff import TOMORROW, TOWERS, draft_by


@pytest.fixture
def people(db, clock):
    """An owner, a co-owner and their league."""
    tess, cole = account("Tess"), account("Cole")
    return tess, cole, league_of(tess, [cole])


def ranked(event, *players):
    for player in players:
        play_event(player, event, solve=1)
    return {row.name for row in settled_day_leaderboard(event).page_after(limit=50).rows}


def test_a_co_owner_who_stops_at_the_warning_still_ranks(people):
    tess, cole, league = people
    draft, client = set_by(tess, league), visiting_as(cole)
    event = event_of(draft, cole)
    assert "Not seen" in client.get(f"/leagues/{league.pk}/sets").text
    for page in ("", "/export", "/puzzles/1"):
        text = client.get(draft.get_absolute_url() + page).text
        assert ("Before you look" in text, "heights" in text) == (True, False)
    assert "Before you look" in client.post(f"{draft.get_absolute_url()}/test/1").text
    assert ranked(event, tess, cole) == {"Cole"}


@pytest.mark.parametrize("is_before", [True, False])
def test_a_look_unranks_before_or_after_the_event_is_made(people, is_before):
    tess, cole, league = people
    draft = set_by(tess, league)
    event = None if is_before else event_of(draft, tess)
    assert (
        "data-puzzle"
        in visiting_as(cole).post(f"{draft.get_absolute_url()}/look", follow=True).text
    )
    assert ranked(event or event_of(draft, tess), cole) == set()


def test_a_run_that_ended_before_the_look_keeps_its_rank(people, clock):
    tess, cole, league = people
    event = event_of(draft := set_by(tess, league), tess)
    play_event(cole, event, solve=1)
    clock.shift(timedelta(minutes=1))
    record_draft_preview(cole, draft)
    assert ranked(event) == {"Cole"}


def test_a_look_follows_a_short_set_into_a_longer_copy_after_it_is_deleted(people):
    tess, cole, league = people
    short = set_by(cole, league, TOWERS[:1])
    revise(copy := set_by(tess, league, short.puzzles), TOWERS)
    delete_draft(short)
    assert ranked(event_of(copy, tess), cole) == set()


def test_an_import_that_was_only_previewed_counts(people):
    tess, cole, league = people
    fields = {"game": "tower", "file": SimpleUploadedFile("a", export(TOWERS).encode())}
    visiting_as(cole).post(f"/leagues/{league.pk}/sets/import", fields)
    assert ranked(event_of(set_by(tess, league), tess), cole) == set()


@pytest.mark.parametrize("joins_late", [False, True])
def test_a_look_follows_a_copy_into_another_league(people, joins_late):
    _, cole, league = people
    set_by(cole, league)
    olga = account("Olga")
    other = league_of(olga, members=[] if joins_late else [cole])
    event = event_of(set_by(olga, other), olga)
    join_league(other, cole)
    assert ranked(event, cole) == set()


def test_one_puzzle_in_common_is_chance_in_an_event_not_made_of_the_leagues_sets(people):
    tess, cole, league = people
    event = make_event(tess, league)
    set_by(cole, league, event.puzzle_set.puzzles[:1])
    set_by(cole, league_of(cole), TOWERS[:1])
    assert ranked(event, cole) == ranked(event_of(set_by(tess, league), tess), cole) == {"Cole"}


def test_a_leagues_set_costs_nothing_in_the_sites_contests(people, cora):
    tess, cole, league = people
    set_by(tess, league)
    schedule(draft_by(cora), TOMORROW)
    event = event_of(draft_by(cora), cora)
    set_by(cole, league)
    assert ranked(event, tess, cole, cora) == {"Tess", "Cole"}
    assert (tess.set_accesses.count(), cole.set_accesses.count()) == (0, 0)


def test_a_site_event_keeps_a_curators_set_and_its_copies_from_races_and_days(db, clock, cora):
    drafts = {draft := draft_by(cora), draft_by(cora)}
    event_of(draft, cora)
    assert raceable_drafts("tower", cora) == []
    with pytest.raises(ConflictError, match="keeps this set secret"):
        schedule(draft, TOMORROW)
    clock.shift(HOURS)
    assert set(raceable_drafts("tower", cora)) == drafts


def test_an_owner_races_a_set_and_all_who_were_there_have_seen_it(api, clock):
    code, players = open_room(api, ["Cole", "Ada", "Bob"])
    cole, ada, bob = (Player.objects.get(name=name) for name in ("Cole", "Ada", "Bob"))
    tess, cy = account("Tess"), account("Cy")
    draft = set_by(tess, league_of(tess, [cole], [ada, bob, cy]), TOWERS[:2])
    assert "Lesson one (Class)" in visiting_as(cole).get(f"/races/{code}").text
    assert "Lesson one" not in visiting_as(ada).get(f"/races/{code}").text
    start_race(code, players, clock, set=draft.pk, play=False)
    copy = Race.objects.get().puzzle_set
    assert (copy.puzzles, copy.title) == (draft.puzzles, "")
    clock.shift(RACE_LENGTH + timedelta(seconds=5))
    assert ranked(event_of(draft, tess), cole, ada, bob, cy) == {"Cy"}
    revise(draft, TOWERS[2:])
    clock.shift(HOURS)
    assert ranked(event_of(draft, tess), cole, ada) == {"Ada"}


def test_a_set_is_raced_only_by_its_owners_and_only_once_its_event_has_closed(api, clock):
    code, (host, guest) = open_room(api, ["Tess", "Olga"])
    tess, olga = Player.objects.get(name="Tess"), Player.objects.get(name="Olga")
    league = league_of(tess)
    draft, copy, empty = set_by(tess, league), set_by(tess, league), set_by(tess, league, [])
    others = set_by(olga, league_of(olga, members=[tess]))
    event_of(draft, tess)

    def start(wanted):
        return host.post(f"/rooms/{code}/start", {"set": wanted.pk})

    assert refusal(start(draft)) == refusal(start(copy)) == (409, "secret_set")
    assert refusal(start(empty)) == (409, "empty_set")
    assert refusal(start(others)) == (403, "not_allowed")
    clock.shift(HOURS)
    guest.get(f"/rooms/{code}")
    assert start(draft).status_code == 200
