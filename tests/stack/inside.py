"""What tests do from within a site, through `support.inside`."""

import json
from datetime import timedelta

import time_machine
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.forms import ModelChoiceField
from django.utils import timezone

from config.celery import app
from games.accounts.actions.credentials import issue_token
from games.accounts.actions.players import create_guest
from games.accounts.models import Player, Token
from games.infra.schedule import periods
from games.management.migrating import migrate
from games.moderation.actions import decisions
from games.runs.actions.starting import start_daily
from games.runs.models import Run
from games.runs.queries.records import best_score
from tests.support.api import PASSWORD
from tests.support.play import account, play_daily


def guests_with_runs(how_many):
    """Their tokens and run ids. In bulk, because the API would take most of a minute."""
    model, _ = start_daily(create_guest(), "die")
    shared = ("game", "mode", "puzzle_set", "day", "closes_at", "counting", "due_ms")
    fields = {name: getattr(model, name) for name in shared}
    guests = Player.objects.bulk_create(
        Player(name=f"guest-{number}", name_key=f"guest-{number}", is_guest=True)
        for number in range(how_many)
    )
    Token.objects.bulk_create(Token(player=g, digest=Token.digest_of(g.name)) for g in guests)
    runs = Run.objects.bulk_create(Run(player=guest, **fields) for guest in guests)
    return [(run.player.name, run.id) for run in runs]


def ban(name):
    moderator = Player.objects.create_superuser("Moderator", PASSWORD)
    decisions.ban(moderator, Player.objects.get(name=name), "A test.")


def leave_runs_open(how_many, days_ago):
    migrate()
    with time_machine.travel(timezone.now() - timedelta(days=days_ago)):
        for number in range(how_many):
            player = Player.objects.create(name=f"Sleeper{'abcdefghijklmnopqrstuvwxyz'[number]}")
            play_daily(player, solve=2, resign=False)


def accounts_with_addresses(how_many):
    migrate()
    names = [f"reader{number}" for number in range(2, 2 + how_many)]
    return [Player.objects.create(name=name, email=f"{name}@example.com").email for name in names]


def send_every_task(times):
    for name in periods():
        for _ in range(times):
            app.tasks[name].delay()


def live_a_little():
    """A site with some history. Returns a token of Alice's and a run that she left open."""
    migrate()
    alice, zoe = account("Alice"), account("Zoë")
    zoe.groups.add(Group.objects.create(name="A group of the host's own"))
    with time_machine.travel(timezone.now() - timedelta(days=2)):
        play_daily(alice, solve=2)
    play_daily(alice, solve=3)
    play_daily(zoe, solve=4)
    play_daily(create_guest(), solve=1)
    ban("Zoë")
    return issue_token(alice), play_daily(alice, "die", solve=1, resign=False).id


def every_row():
    def plain(value):
        if isinstance(value, bytes | memoryview):
            return value.hex()
        return value.isoformat() if hasattr(value, "isoformat") else value

    def rows_of(model):
        rows = model._base_manager.values_list()
        return sorted(json.dumps([plain(value) for value in row], sort_keys=True) for row in rows)

    return {each._meta.label: rows_of(each) for each in apps.get_models(include_auto_created=True)}


def across_sessions():
    """What a process sees of its session, when each of its transactions may get another."""

    def answers(query):
        with connection.cursor() as cursor:
            return sorted({cursor.execute(query).fetchone()[0] for _ in range(12)})

    for _ in range(3):
        guest = create_guest()
    for _ in range(12):  # On a direct connection, the server would keep this query's plan.
        best_score(guest, "tower")
    choices = list(ModelChoiceField(Player.objects.all(), empty_label=None).choices)
    with transaction.atomic():
        players = Player.objects.iterator(1)
        next(players)
        [cursors] = answers("SELECT count(*) FROM pg_cursors")
        players.close()
    migrate()
    kept = (
        "pg_cursors",
        "pg_prepared_statements",
        "pg_listening_channels()",
        "pg_locks WHERE locktype = 'advisory'",
        "pg_class WHERE relpersistence = 't'",
        "pg_settings WHERE source = 'session' AND name != 'TimeZone'",
    )
    return {
        "zones": answers("SHOW timezone"),
        "choices": len(choices),
        "cursors in a transaction": cursors,
        "left behind": answers("SELECT " + " + ".join(f"(SELECT count(*) FROM {k})" for k in kept)),
    }
