from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone, translation

from frontend.events.forms import PlanForm
from games.curation.models import Draft
from games.dailies.models import Event
from games.events.actions.making import event_version
from games.leagues.actions import delete_league
from tests.curation.leagues import set_by
from tests.support.events import HOURS, make_event, play_event
from tests.support.pages import figure, visiting_as, words
from tests.support.play import account

CLOSED = HOURS + timedelta(minutes=1)


def form(**fields):
    on = timezone.localdate() + timedelta(days=2)
    times = {"opens_at": f"{on}T09:00", "closes_at": f"{on}T17:00", "time_zone": "Asia/Tokyo"}
    return {"title": "Week 1", "length": 3, "difficulty": "easy", **times, **fields}


def test_the_forms_times_are_in_the_devices_zone(owner, league):
    response = visiting_as(owner).post(f"/leagues/{league.pk}/events/new?game=die", form())
    event = Event.objects.get()
    assert response.url == f"/events/{event.pk}"
    on = timezone.localdate() + timedelta(days=2)
    assert event.opens_at == datetime(on.year, on.month, on.day, tzinfo=UTC)
    assert (event.game, len(event.puzzle_set.puzzles)) == ("die", 3)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"closes_at": "2020-01-01T00:00"}, "must close after it opens"),
        ({"opens_at": "0001-01-01T00:00"}, "Enter a valid date"),
        ({"time_zone": "../etc"}, "does not know this device’s time zone"),
        ({"length": 99}, "less than or equal to 60"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(owner, league, fields, cause):
    response = visiting_as(owner).post(f"/leagues/{league.pk}/events/new", form(**fields))
    assert (cause in words(response), 'value="Week 1"' in response.text) == (True, True)
    assert not Event.objects.exists()


def test_the_forms_times_are_written_alike_in_every_language(settings):
    at = datetime(2027, 1, 2, 15, 30, tzinfo=UTC)
    typed = {"opens_at": "2027-01-02T15:30", "closes_at": "2027-01-02 16:30", "time_zone": "UTC"}
    for language, _name in settings.LANGUAGES:
        with translation.override(language), timezone.override(UTC):
            shown, sent = PlanForm(initial={"opens_at": at}), PlanForm(typed)
            assert 'value="2027-01-02T15:30"' in str(shown["opens_at"])
            assert (sent.errors.keys(), sent.cleaned_data["opens_at"]) == ({"title"}, at)


def test_an_event_gets_a_copy_of_a_saved_set(owner, league):
    puzzles = make_event(owner).puzzle_set.puzzles
    draft = Draft.objects.create(game="tower", league=league, puzzles=puzzles)
    visiting_as(owner).post(f"/leagues/{league.pk}/events/new?set={draft.pk}", form())
    draft.delete()
    assert league.events.get().puzzle_set.puzzles == puzzles


def test_a_saved_set_serves_one_event_at_a_time_and_warns_after(owner, league, clock):
    draft, client = set_by(owner, league), visiting_as(owner)
    path = f"/leagues/{league.pk}/events/new?set={draft.pk}"
    assert "look its puzzles up" not in words(client.get(path))
    assert client.post(path, form()).status_code == 302
    assert "has not closed" in words(client.post(path, form(title="Again")))
    clock.shift(timedelta(days=3))
    assert "look its puzzles up" in words(client.get(path))
    assert client.post(path, form(title="Again")).status_code == 302


def test_settings_from_a_stale_page_change_nothing(owner, league):
    event, client = make_event(owner, league), visiting_as(owner)
    path, seen = f"/events/{event.pk}/settings", event_version(event)
    assert client.post(path, {"title": "First", "seen": seen}).status_code == 302
    assert "changed this event" in words(client.post(path, {"title": "Second", "seen": seen}))
    assert Event.objects.get().title == "First"


def test_home_shows_one_open_event_and_the_archive_has_the_closed(owner, league, member, clock):
    def home(client):
        event = client.get("/").context.get("event")
        return event and event.title

    make_event(owner, title="<Cup>", closes_at=timezone.now() + 2 * HOURS)
    homework, client = make_event(owner, league), visiting_as(member)
    assert (home(client), home(Client())) == ("Homework", "<Cup>")
    assert "&lt;Cup&gt;" in Client().get("/").text
    play_event(member, homework, solve=1)
    assert home(client) == "<Cup>"
    clock.shift(2 * CLOSED)
    assert home(client) is None
    assert "Homework" in words(client.get("/archive"))
    archive = Client().get("/archive").text
    assert ("&lt;Cup&gt;" in archive, "Homework" in archive) == (True, False)


def test_a_stranger_is_sent_to_sign_in_and_an_outsider_finds_nothing(owner, league):
    outsider = visiting_as(account("Outsider"))
    for path in (f"/events/{make_event(owner, league).pk}", "/events/0123456789ab"):
        assert Client().get(path).url == f"/sign-in?next={path}"
        assert outsider.get(path).status_code == 404


def test_an_old_play_button_starts_nothing_and_a_closed_event_replays(owner, league, member, clock):
    event, client = make_event(owner, league), visiting_as(member)
    path = f"/events/{event.pk}/start"
    assert "archive when it closes" in words(client.post(path, {"mode": "archive"}, follow=True))
    clock.shift(CLOSED)
    assert "This event has closed" in words(client.post(path, follow=True))
    assert len({client.post(path, {"mode": "archive"}).url for _ in range(2)}) == 1
    assert list(member.runs.values_list("mode", "counting")) == [("archive", False)]


def test_the_result_gives_the_rank_and_outlives_the_league(owner, league, member):
    event = make_event(owner, league)
    play_event(owner, event, solve=3)
    path, client = f"/runs/{play_event(member, event, solve=1).pk}/result", visiting_as(member)
    result = client.get(path)
    assert (figure(result, "rank"), figure(result, "streak")) == ("2", None)
    assert "The event so far" in words(result)
    assert Client().get(path).status_code == 404
    delete_league(league)
    assert "no longer in this event’s league" in words(client.get(path))
