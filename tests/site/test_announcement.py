from datetime import timedelta

from django.utils import timezone

from games.site.actions.settings import announce
from tests.site.support import save
from tests.support.forms import form_on
from tests.support.pages import words


def sees(client, path="/"):
    return 'aria-label="Announcement"' in client.get(path).text


def dismiss_button(client, path="/"):
    return form_on(client.get(path), "Dismiss the announcement")


def test_it_shows_on_pages_but_not_where_one_plays(admin, client):
    save(admin, "announcement", text="A <b>cup</b>\r\non [Friday](/events)")
    assert 'A &lt;b&gt;cup&lt;/b&gt; on <a href="/events">Friday</a>' in client.get("/").text
    play = client.post("/games/tower/start", {"mode": "daily"}).url
    paths = ["/leagues", "/nowhere", play, "/games/tower/lesson", "/offline"]
    assert [sees(client, path) for path in paths] == [True, True, False, False, False]


def test_it_ends_by_itself_or_when_an_admin_ends_it(admin, client, clock):
    assert "That time has passed" in words(
        save(admin, "announcement", text="Cup", ends_at="2026-12-25T11:00")
    )
    save(admin, "announcement", text="Cup", ends_at="2026-12-25T13:00")
    assert sees(client)
    clock.shift(timedelta(hours=1))
    assert not sees(client)
    save(admin, "announcement")
    assert sees(client)
    save(admin, "announcement", "End it now")
    assert not sees(client)


def test_a_dismissal_lasts_until_there_is_something_new(db, client, clock):
    announce("Cup")
    button = dismiss_button(client, "/archive?month=2026-11")
    assert [button.send(client).url for _ in range(2)] == ["/archive?month=2026-11"] * 2
    announce("Cup", timezone.now() + timedelta(hours=1))
    assert not sees(client)
    clock.shift(timedelta(hours=2))
    announce("Cup")
    assert sees(client)


def test_an_old_button_hides_no_newer_announcement_and_leads_to_no_other_site(db, client):
    announce("Cup")
    button = dismiss_button(client).filled(next="//x.example/")
    announce("The cup is off")
    assert (button.send(client).url, sees(client)) == ("/", True)
