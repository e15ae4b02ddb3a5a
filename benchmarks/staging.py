"""Readies a demo site for a measure, and prints who may visit it as JSON.

Its argument holds those of `stage`, as JSON.
It uses only the first release's names, so that it runs in that checkout as well as in this one.
"""

import json
import sys
from importlib import import_module
from random import Random
from typing import Any

import django
from django.db import connection, transaction

LEAGUE_SIZE = 60

_random = Random(1)


def released(module: str) -> Any:
    return import_module(f"games.{module}")


def signed_in(player: Any) -> dict[str, Any]:
    from django.contrib import auth

    session = released("sessions").SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    token = released("actions.credentials").issue_token(player)
    return {"name": player.name, "token": token, "session": session.session_key}


def take_back(run: Any, to: str) -> dict[str, Any]:
    """Reopen a finished run. Gives its id, its seq and the commands that would end it."""
    events = run.events()
    commands = [{"type": event.kind.value, "move": event.move} for event in events]
    reveals = [index for index, command in enumerate(commands) if command["type"] == "next"]
    if to == "nothing":
        run.delete()
        # A player cannot send a timeout, and a skip has the same effect.
        return {"commands": [{"type": "skip"} if c["type"] == "timeout" else c for c in commands]}
    cut = {"start": 0, "anywhere": _random.randrange(1, len(events)), "end": len(events) - 1}[to]
    if to == "end" and run.rules.resigning_keeps_score:
        # It waits between two puzzles, where no clock runs.
        cut = reveals[-1]
        commands[cut:] = [{"type": "resign"}]
    run.log = "".join(f"{word} " for word in run.log.split()[:cut])
    live = run.live()
    for field in ("seq", "phase", "number", "score", "lives", "time_ms", "solved", "played"):
        setattr(run, field, getattr(live.state, field))
    run.due_ms, run.ended_at = live.due_ms, None
    run.save()
    return {"id": run.pk, "seq": cut, "commands": commands[cut:]}


def stage(visitors: int, finishers: int, games: dict[str, str]) -> dict[str, Any]:
    """The finishers' runs of each game go back to "nothing", "start", "anywhere" or "end"."""
    models, leagues = released("models"), released("actions.leagues")
    # Their skill is random, so the first few are spread over every leaderboard.
    players = list(models.Player.objects.order_by("pk")[: visitors + finishers])
    members = players[-LEAGUE_SIZE:]
    league = leagues.create_league(members[0], "Class 8")
    for player in members[1:]:
        leagues.join_league(league, player)
    people = {player.pk: {**signed_in(player), "runs": {}} for player in players}
    for game, to in games.items():
        day = released("actions.days").today(game)
        late = [player.pk for player in players[visitors:]]
        for run in day.runs.filter(player__in=late).prefetch_related("puzzle_set"):
            people[run.player_id]["runs"][game] = take_back(run, to)
        released("actions.standings").refresh_players(late, [game], day.date)
    everyone = list(people.values())
    return {
        "league": league.pk,
        "members": everyone[-LEAGUE_SIZE:],
        "visitors": everyone[:visitors],
        "finishers": everyone[visitors:],
    }


if __name__ == "__main__":
    django.setup()
    with transaction.atomic():
        print(json.dumps(stage(**json.loads(sys.argv[1]))))
    if connection.vendor == "postgresql":  # As it would by itself, within a few minutes.
        connection.cursor().execute("ANALYZE")
