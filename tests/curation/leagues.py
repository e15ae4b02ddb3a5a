"""A league with saved sets, and its pages."""

from django.utils import timezone

from games.curation.actions.drafts import create_drafts
from games.dailies.actions.sets import new_seed
from games.dailies.models import PuzzleSet
from games.events.actions.making import create_event
from games.leagues.actions import create_league, join_league
from tests.support.events import HOURS
from tests.support.staff import TOWERS


def league_of(owner, co_owners=(), members=(), name="Class"):
    league = create_league(owner, name)
    for player in (*co_owners, *members):
        join_league(league, player)
    league.memberships.filter(player__in=co_owners).update(is_co_owner=True)
    return league


def set_by(owner, league, puzzles=TOWERS, title="Lesson one", game="tower"):
    [draft] = create_drafts(owner, game, title, puzzles, league)
    return draft


def event_of(draft, maker):
    copy = PuzzleSet(game=draft.game, seed=new_seed(), puzzles=draft.puzzles, draft=draft)
    now = timezone.now()
    return create_event(maker, draft.league, copy, title="Cup", opens_at=now, closes_at=now + HOURS)


def press(client, draft, page="edit", /, **fields):
    address = f"{draft.get_absolute_url()}/{page}"
    answer = client.post(address, {"seen": draft.revision, **fields}, follow=True)
    draft.refresh_from_db()
    return answer
