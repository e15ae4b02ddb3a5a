"""Every way in which a name or a title is set."""

import pytest
from django.core.management import call_command

from games.accounts.actions.names import rename
from games.accounts.actions.players import sign_up
from games.accounts.models import Player
from games.errors import BadInputError
from games.events.actions.making import change_event
from games.leagues.actions import create_league, rename_league
from games.series.actions import change_series, create_series
from games.words.actions import list_words
from tests.support.api import PASSWORD, refusal
from tests.support.events import make_event
from tests.support.pages import visiting_as, words
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.parametrize(
    ("name", "cause"), [("fuck you", "an obscenity"), ("Official Staff", "own staff")]
)
def test_a_name_is_refused_with_its_cause_wherever_it_is_set(api, client, name, cause):
    fields = {"name": name, "password": PASSWORD}
    answer = api.post("/players", fields)
    assert refusal(answer) == (400, "bad_name")
    assert name.split()[0].lower() not in answer.json()["message"].lower()
    for page in (
        client.post("/sign-up", fields),
        visiting_as(account("Nigel")).post("/account/name", fields),
    ):
        assert cause in words(page)
        assert f'value="{name}"' in page.text
    with pytest.raises(BadInputError, match=cause):
        sign_up(name, None)
    assert [player.name for player in Player.objects.all()] == ["Nigel"]


def test_staff_may_use_staff_words_but_no_obscenity():
    call_command("createsuperuser", name="Official Staff", interactive=False, verbosity=0)
    admin = Player.objects.get()
    for name in ("M0derator", "admin", "Fewest Team"):
        rename(admin, name)
    assert create_league(admin, "Official Staff")
    assert make_event(admin, title="Official Fewest Cup")
    with pytest.raises(BadInputError, match="obscenity"):
        rename(admin, "Sh1t Admin")
    with pytest.raises(BadInputError, match="obscenity"):
        make_event(admin, title="Sh1t Cup")


@pytest.mark.parametrize(("title", "cause"), [("Sh1t", "obscenity"), ("0fficial Staff", "staff")])
def test_a_title_is_refused_when_it_is_given_or_changed(title, cause):
    owner = account("Ada")
    league = create_league(owner, "Scunthorpe staff room")
    event = make_event(owner, league)
    series = create_series(owner, league, title="Cups", events=[event])
    for attempt in (
        lambda: create_league(owner, title),
        lambda: rename_league(league, title),
        lambda: make_event(owner, league, title=title),
        lambda: change_event(event, title=title, opens_at=event.opens_at, closes_at=event.ends_at),
        lambda: create_series(owner, league, title=title, events=[event]),
        lambda: change_series(series, title=title, events=[event]),
    ):
        with pytest.raises(BadInputError, match=cause):
            attempt()
    page = visiting_as(owner).post("/leagues", {"name": title})
    assert cause in words(page)
    assert f'value="{title}"' in page.text


def test_what_is_stored_keeps_working_and_can_be_saved_unchanged(api):
    owner = account("Zork")
    league = create_league(owner, "Zork club")
    event = make_event(owner, league, title="Zork cup")
    series = create_series(owner, league, title="Zork cups", events=[event])
    list_words(["zork"], "refused")
    assert api.sign_in("Zork").get("/me").json()["name"] == "Zork"
    assert visiting_as(owner).post("/account/name", {"name": "Zork"}).status_code == 302
    rename_league(league, "Zork club")
    change_event(event, title="Zork cup", opens_at=event.opens_at, closes_at=event.ends_at)
    assert change_series(series, title="Zork cups", events=[event], counted=1).counted == 1
    with pytest.raises(BadInputError):
        rename(owner, "Zork 2")
