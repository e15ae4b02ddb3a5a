"""Results of any score and time, without the play that would earn them."""

from datetime import date

from django.utils import timezone

from games.accounts.models import Player
from games.accounts.names import name_key
from games.dailies.actions.days import ensure_day
from games.engine.state import Phase
from games.leaderboards.actions.standings import refresh_day, refresh_standings
from games.runs.models import Mode, Run

TODAY = date(2026, 12, 25)


def player_named(name):
    return Player.objects.filter(name=name).first() or Player.objects.create(name=name)


def result(player, score, time_ms=1000, game="tower", on=TODAY):
    """Give a player, or the account of that name, a finished daily. Returns the player."""
    player = player_named(player) if isinstance(player, str) else player
    finished_run(player, ensure_day(game, on), score, time_ms).save()
    refresh_standings(player, game, on)
    return player


def crowd(results, prefix="p", game="tower", on=TODAY):
    """New accounts, named p0, p1 and so on, with a (score, time) each."""
    names = [f"{prefix}{number}" for number in range(len(results))]
    players = Player.objects.bulk_create(Player(name=n, name_key=name_key(n)) for n in names)
    day = ensure_day(game, on)
    Run.objects.bulk_create(
        finished_run(player, day, *outcome)
        for player, outcome in zip(players, results, strict=True)
    )
    refresh_day(day)
    return players


def ranks(rows):
    """The (rank, name) pairs of a query's rows or of the API's."""
    return [(r["rank"], r["name"]) if isinstance(r, dict) else (r.rank, r.name) for r in rows]


def finished_run(player, day, score, time_ms):
    return Run(
        player=player,
        game=day.game,
        mode=Mode.DAILY,
        puzzle_set=day.puzzle_set,
        day=day,
        closes_at=day.closes_at,
        counting=True,
        fresh=not day.puzzle_set.curated,
        phase=Phase.FINISHED,
        score=score,
        time_ms=time_ms,
        played=1,
        ended_at=timezone.now(),
    )
