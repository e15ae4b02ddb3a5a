"""What a site answers about everything that it stores."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.accounts.models import Player, Token
from games.dailies.models import Day
from games.leaderboards.periods import periods_of
from games.runs.models import Run
from tests.support.api import PASSWORD
from tests.support.pages import visiting_as
from tests.upgrade.answers import ask, set_digests
from tests.upgrade.history import BARRED_NAME

API = "/api/v1"
UNTIL_ALL_HAS_CLOSED = timedelta(days=3)


def give_credentials(history):
    """A token for everyone, and two browsers' sessions. They are worth nothing outside a test."""
    for player in Player.objects.all():
        Token.objects.create(player=player, digest=Token.digest_of(_token(player)), label="A bot")
    return [
        visiting_as(player).cookies[settings.SESSION_COOKIE_NAME].value
        for player in (history.sakura, history.guest)
    ]


def record(history, sessions):
    """The site's answers now, and once the open and the coming days have closed."""
    days, now = list(Day.objects.order_by("game", "date")), timezone.now()
    facts = {
        "written_at": now.isoformat(),
        "password": PASSWORD,
        "names": [history.ada.name, history.sakura.name, history.maud.name],
        "barred_name": BARRED_NAME,
        "open_run": {"id": history.open_run.id, "token": _token(history.open_run.player)},
        "banned": history.cheat.name,
        "closed_days": [[day.game, f"{day.date}"] for day in days if day.closed],
        "digests": set_digests(),
    }
    first = [*_players(sessions), *_runs(Run.objects.all()), *_days(days), *_groups(history, days)]
    unclosed = [day for day in days if not day.closed]
    later = [*_runs(Run.objects.filter(day__in=unclosed)), *_days(unclosed)]
    answers = _answers(first)
    history.clock.shift(UNTIL_ALL_HAS_CLOSED)
    return facts, answers + _answers(later)


def _answers(questions):
    at = timezone.now().isoformat()
    return [{"at": at, "question": asked, "answer": ask(**asked)} for asked in questions]


def _token(player):
    return f"fixture-token-{player.pk}"


def _players(sessions):
    for player in Player.objects.order_by("pk"):
        yield {"path": f"{API}/me", "token": _token(player)}
    for session in sessions:
        yield {"path": f"{API}/me", "session": session}


def _runs(runs):
    for run in runs.order_by("begins_at", "player"):
        yield {"path": f"{API}/runs/{run.id}"}
        yield {"path": f"{API}/runs/{run.id}", "token": _token(run.player)}
        yield {"path": f"{API}/runs/{run.id}/review", "token": _token(run.player)}


def _days(days):
    for day in days:
        yield {"path": f"{API}/games/{day.game}/days/{day.date}"}
        yield {"path": f"{API}/games/{day.game}/days/{day.date}/runs"}
    for board in _boards(days):
        yield {"path": f"{API}/{board}"}


def _groups(history, days):
    league, owner = f"{API}/leagues/{history.league.pk}", _token(history.ada)
    yield {"path": league, "token": owner}
    for board in _boards(days):
        yield {"path": f"{API}/{board}/me", "token": owner}
        yield {"path": f"{league}/{board}", "token": owner}
    yield {"path": f"{API}/rooms/{history.room.code}"}
    yield {"path": f"/races/{history.room.code}/1.csv"}


def _boards(days):
    boards = {(day.game, period.slug) for day in days for period in periods_of(day.date)}
    return [f"leaderboards/{game}/{board}" for game, board in sorted(boards)]
