"""Readies a demo site for a measure, and prints who may visit it as JSON.

    python staging.py VISITORS FINISHERS GAME...

It uses only the first release's names, so that it runs in that checkout as well as in this one.
"""

import json
import sys
from importlib import import_module
from typing import Any

import django

LEAGUE_SIZE = 60


def released(module: str) -> Any:
    return import_module(f"games.{module}")


def signed_in(player: Any) -> dict[str, Any]:
    from django.test import Client

    client = Client()
    client.force_login(player)
    token = released("actions.credentials").issue_token(player)
    return {"name": player.name, "token": token, "session": client.cookies["sessionid"].value}


def take_back_the_end(run: Any) -> dict[str, Any]:
    """Reopen a finished run one command before its end. Gives its id and that command."""
    events, kind = run.events(), released("events").Kind
    if run.rules.resigning_keeps_score:
        # It waits between two puzzles, where no clock runs.
        cut = max(index for index, event in enumerate(events) if event.kind is kind.NEXT)
        command = {"type": "resign"}
    else:
        cut, command = len(events) - 1, {"type": "move", "move": events[-1].move}
    run.log = "".join(f"{word} " for word in run.log.split()[:cut])
    live = run.live()
    for field in ("seq", "phase", "number", "score", "lives", "time_ms", "solved", "played"):
        setattr(run, field, getattr(live.state, field))
    run.due_ms, run.ended_at = live.due_ms, None
    run.save()
    return {"id": run.pk, "command": {**command, "seq": cut + 1}}


def stage(visitors: int, finishers: int, games: list[str]) -> dict[str, Any]:
    models, leagues = released("models"), released("actions.leagues")
    # Their skill is random, so the first few are spread over every leaderboard.
    players = list(models.Player.objects.order_by("pk")[: visitors + finishers])
    members = players[-LEAGUE_SIZE:]
    league = leagues.create_league(members[0], "Class 8")
    for player in members[1:]:
        leagues.join_league(league, player)
    people = {player.pk: {**signed_in(player), "runs": {}} for player in players}
    for game in games:
        day = released("actions.days").today(game)
        late = [player.pk for player in players[visitors:]]
        for run in day.runs.filter(player__in=late).prefetch_related("puzzle_set"):
            people[run.player_id]["runs"][game] = take_back_the_end(run)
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
    print(json.dumps(stage(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])))
