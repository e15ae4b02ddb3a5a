"""Curators and moderators, and what they work on."""

from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import Group

from games.curation.actions.drafts import create_drafts
from games.curation.puzzles import proved
from games.dailies.actions.days import today
from games.dailies.models import Day
from games.engine.rules import rules_for
from games.leaderboards.actions.settling import settled_leaderboard
from games.leagues.actions import create_league
from games.runs.models import Run
from games.series.actions import create_series
from tests.solvers.support import SHARED, shared_bytes
from tests.support.events import make_event
from tests.support.leaderboards import TODAY
from tests.support.play import account, play_daily

TOMORROW = TODAY + timedelta(days=1)
MIDNIGHT = datetime(2026, 12, 26, tzinfo=UTC)

_START = [[0, 1, 2], [], []]
_GOALS = [[[0], [1], [2]], [[], [2, 1], [0]], [[2, 1, 0], [], []], [[1], [0, 2], []]]
TOWERS = [
    proved(rules_for("tower"), {"heights": [3, 3, 3], "start": _START, "goal": goal})
    for goal in _GOALS
]
UNSOLVABLE = {
    "heights": [2, 1, 1],
    "start": [[0, 1], [2], [3]],
    "goal": [[1, 0], [2], [3]],
}


def sample(name):
    shared_bytes(f"samples/{name}")  # Skips the test where the samples are absent.
    return SHARED / "data" / "samples" / name


def member(name, group):
    player = account(name)
    player.is_staff = True
    player.save()
    player.groups.add(Group.objects.get(name=group))
    return player


def curator(name="Cora"):
    return member(name, "Curators")


def moderator(name="Maud"):
    return member(name, "Moderators")


def draft_by(player, puzzles=TOWERS, title="Winter", game="tower"):
    [draft] = create_drafts(player, game, title, puzzles)
    return draft


def titled_keys(maker):
    """The ids of a new event, series and league, by the admin's sections and routes for them."""
    event = make_event(maker, opens_at=MIDNIGHT)
    series = create_series(maker, None, title="Season", events=[event])
    return {
        **dict.fromkeys(["event", "event-record"], event.pk),
        **dict.fromkeys(["series", "series-record"], series.pk),
        "league-record": create_league(maker, "Friends").pk,
    }


def puzzles_on(on, game="tower"):
    return Day.objects.get(game=game, date=on).puzzle_set.puzzles


def ranks(player):
    """Whether a daily that the player plays now is on the leaderboards."""
    run = play_daily(player, solve=1)
    assert run.day == today("tower")
    return Run.objects.ranked().filter(pk=run.pk).exists()


def listed(board="today", game="tower"):
    return [row.name for row in settled_leaderboard(game, board).page_after(limit=50).rows]
