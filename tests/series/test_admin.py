from games.leagues.actions import create_league
from games.series.actions import create_series
from games.series.models import Series
from tests.support.events import make_event

LIST = "/admin/games/series/"


def test_a_curator_makes_changes_and_deletes_a_series_of_the_site(curating, cora):
    events = [make_event(cora).pk for _ in range(3)]
    address = curating.post(f"{LIST}new/", {"title": "Winter", "events": events[:2]}).url
    first = curating.get(address).context["version"]
    curating.post(address, {"title": "Season", "events": events, "counted": 2, "seen": first})
    assert "Best 2 of 3" in curating.get(LIST).text

    assert "changed meanwhile" in curating.post(f"{address}delete/", {"seen": first}).text
    seen = curating.get(f"{address}delete/").context["version"]
    for _ in range(2):
        assert curating.post(f"{address}delete/", {"seen": seen}).url == LIST
    assert not Series.objects.exists()


def test_a_leagues_series_and_events_are_not_the_curators(curating, cora):
    league = create_league(cora, "Club")
    event = make_event(cora, league)
    theirs = create_series(cora, league, title="Club season", events=[event])
    assert "Homework" not in curating.post(f"{LIST}new/", {"title": "X", "events": event.pk}).text
    page = curating.post(f"{LIST}{theirs.pk}/delete/", follow=True)
    assert "Club season" not in page.text
    assert Series.objects.get() == theirs
