"""Curators' events, as the admin makes and runs them."""

from datetime import UTC, datetime, timedelta

import pytest

from games.curation.actions.drafts import revise
from games.curation.actions.scheduling import schedule
from games.curation.models import Draft
from games.curation.versions import scheduled_version
from games.dailies.models import Event, PuzzleSet, SetAccess
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.actions import create_league
from tests.support.events import make_event, play_event
from tests.support.pages import visiting_as
from tests.support.play import account
from tests.support.staff import MIDNIGHT, TOMORROW, TOWERS, curator

NEW = "/admin/games/event/new/?game=tower"
PLAN = {
    **{"title": "Winter cup", "source": "easy", "has_clock": "on"},
    **{"opens_at": "2026-12-26T00:00", "closes_at": "2026-12-27T18:30"},
}


def ranked_after_playing(event, *players):
    for player in players:
        play_event(player, event, solve=1)
    return {row.name for row in settled_day_leaderboard(event).page_after().rows}


def send(client, address, **fields):
    """Open the page, and send its form with the version that it showed."""
    return client.post(address, {"seen": client.get(address).context["version"], **fields})


def test_a_generated_set_is_not_shown_so_its_curator_ranks(curating, cora, clock):
    page = curating.post(NEW, {**PLAN, "length": 3}, follow=True)
    assert "Before you look" in page.text
    assert "data-puzzle" not in page.text
    event = Event.objects.get(is_site_wide=True, maker=cora, has_clock=True)
    assert len(event.puzzle_set.puzzles) == 3
    clock.move_to(MIDNIGHT)
    assert ranked_after_playing(event, cora) == {"Cora"}


def test_hours_are_typed_in_the_sites_zone_which_the_form_names(curating, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    assert "Opens (Asia/Tokyo)" in curating.get(NEW).text
    curating.post(NEW, {**PLAN, "length": 1})
    assert Event.objects.get().closes_at == datetime(2026, 12, 27, 9, 30, tzinfo=UTC)


def test_a_saved_set_is_copied_and_unranks_only_those_who_saw_it(cora, draft, clock):
    colleague = curator("Cole")
    client = visiting_as(colleague)
    offered = client.get(f"{NEW}&set={draft.pk}").context["form"].initial
    client.post(NEW, {**PLAN, "title": offered["title"], "source": offered["source"]})
    revise(draft, TOWERS[:1])
    event = Event.objects.get(title="Winter", puzzle_set__draft=draft)
    assert event.puzzle_set.puzzles == TOWERS
    clock.move_to(MIDNIGHT)
    assert ranked_after_playing(event, cora, colleague) == {"Cole"}


def test_a_set_that_is_edited_a_leagues_or_still_secret_elsewhere_is_refused(curating, cora, draft):
    listed = scheduled_version(draft)
    revise(draft, TOWERS[:2])
    theirs = Draft.objects.create(game="tower", puzzles=TOWERS, league=create_league(cora, "Club"))
    for source in (listed, scheduled_version(theirs)):
        assert "edited or deleted" in curating.post(NEW, {**PLAN, "source": source}).text
    schedule(draft, TOMORROW)
    page = curating.post(NEW, {**PLAN, "source": scheduled_version(draft)})
    assert "is the set of 2026-12-26, which has not closed" in page.text
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"closes_at": "2026-12-25T23:00"}, "must close after it opens"),
        ({"closes_at": "2027-06-01T00:00"}, "92 days at most"),
        ({"length": 61}, "less than or equal to 60"),
        ({"source": "daily", "length": 5}, "a length of its own"),
    ],
)
def test_a_bad_plan_comes_back_with_its_cause(curating, fields, cause):
    page = curating.post(NEW, {**PLAN, **fields})
    assert cause in page.text
    assert 'value="Winter cup"' in page.text
    assert not PuzzleSet.objects.filter(purpose="event").exists()


def test_a_look_is_warned_of_logged_and_costs_the_rank(curating, cora):
    event = make_event(cora)
    address = f"/admin/games/event/{event.pk}/"
    assert "you will not rank in it" in curating.get(address).text
    assert curating.post(address, {"look": ""}, follow=True).text.count("data-puzzle") == 3
    assert cora.looks.get().subject == f"The set of event {event.pk}"
    assert ranked_after_playing(event, cora, account("Petra")) == {"Petra"}


def test_hours_change_until_it_opens_and_the_title_at_any_time(curating, cora, clock):
    event = make_event(cora, opens_at=MIDNIGHT)
    address = f"/admin/games/event/{event.pk}/change/"
    send(curating, address, **PLAN)
    event.refresh_from_db()
    closes_at = MIDNIGHT + timedelta(days=1, hours=18.5)
    assert (event.closes_at, event.puzzle_set.public_at) == (closes_at, closes_at)

    clock.move_to(MIDNIGHT)
    late = send(curating, address, **{**PLAN, "closes_at": "2026-12-28T00:00"})
    assert "hours cannot change" in late.text
    send(curating, address, title="Boxing Day cup")
    event.refresh_from_db()
    assert (event.title, event.closes_at) == ("Boxing Day cup", closes_at)


def test_a_stale_page_neither_changes_nor_deletes(curating, cora):
    page = f"/admin/games/event/{make_event(cora).pk}/"
    seen = curating.get(f"{page}delete/").context["version"]
    send(curating, f"{page}change/", title="The final")
    for action in ("change/", "delete/"):
        answer = curating.post(page + action, {"seen": seen, "title": "Mine"})
        assert "it is now “The final”" in answer.text
    assert Event.objects.get().title == "The final"


def test_only_an_event_that_nobody_has_played_is_deleted(curating, cora):
    played, unplayed = make_event(cora), make_event(cora)
    play_event(account("Petra"), played, solve=1)
    assert "Someone has played" in send(curating, f"/admin/games/event/{played.pk}/delete/").text
    address = f"/admin/games/event/{unplayed.pk}/delete/"
    assert send(curating, address).url == curating.post(address).url == "/admin/games/event/"
    assert list(Event.objects.all()) == [played]


def test_a_leagues_event_is_not_the_curators(curating):
    owner = account("Olga")
    event = make_event(owner, create_league(owner, "Class 4"))
    for action in ("", "change/", "delete/"):
        page = curating.post(f"/admin/games/event/{event.pk}/{action}", {"look": ""}, follow=True)
        assert "no such event" in page.text
        assert "Homework" not in page.text
    assert not SetAccess.objects.exists()
    assert Event.objects.get() == event
