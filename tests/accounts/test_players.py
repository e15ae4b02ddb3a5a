"""A merge, a download and a deletion each reach every model that points at a player."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.db.models import ManyToOneRel
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.deleting import delete_player
from games.accounts.actions.players import create_guest, merge_guest
from games.accounts.models import Player
from games.leagues.models import League
from games.moderation.models import Measure
from games.races.actions.rooms import join_room, open_room
from games.recaps.models import ShownRecap
from games.runs.queries.records import best_score
from games.training.actions.starting import start_training
from games.trust.models import Hold
from tests.accounts.support import give_ways_in
from tests.reminders.support import give_reminder
from tests.rosters.support import give_roster_rows
from tests.support.downloads import download_of
from tests.support.events import make_event
from tests.support.jobs import run_jobs
from tests.support.leaderboards import TODAY
from tests.support.play import account, play, play_daily

pytestmark = pytest.mark.usefixtures("db", "clock")


def give_one_of_everything(player):
    other = account("Other")
    Hold.objects.create(run=play_daily(player, solve=1), level=1, hardest_par=2, reasons=[])
    player.fresh_play.create(game="tower", level=1, hardest_par=2, played_at=timezone.now())
    play(start_training(player, "tower"), solve=1, skip=1)
    run_jobs()
    issue_token(player)
    if not player.is_guest:
        ShownRecap.objects.create(player=player, monday=TODAY, shown_at=timezone.now())
        player.extra_times.create(event=make_event(player), clock_percent=150)
        player.awards.create(game="tower", period="2026-12-24", kind="gold")
        give_ways_in(player)
    open_room(player, "tower")
    give_reminder(player)
    league = League.objects.create(name="Friends")
    player.memberships.create(league=league)
    player.barred_names.create(name="Rude", name_key="rude")
    player.former_names.create(name="Old", name_key="old")
    player.league_removals.create(league=league)
    give_roster_rows(player, other)
    player.series_made.create(title="Cups")
    player.event_openings.create(event=make_event(other))
    player.reports_made.create(player=other, name=other.name, reason="Rude.")
    player.reports.create(reporter=other, name=player.name, reason="Ruder.")
    player.decisions.create(measure=Measure.UNBAN, reason="A mistake.")
    player.decisions_made.create(measure=Measure.UNBAN, player=other, reason="A mistake.")
    player.set_accesses.create(puzzle_set=play_daily(other, "die").puzzle_set)
    player.looks.create(game="die", subject="A draft")
    player.pictures.create(digest="0" * 64)
    player.groups.add(Group.objects.create(name="Testers"))
    player.user_permissions.add(Permission.objects.first())
    LogEntry.objects.create(user=player, action_flag=CHANGE)


def keys_to_players():
    relations = Player._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, ManyToOneRel)]


def rows_of(player_id):
    return {
        f"{key.model.__name__}.{key.name}": key.model._base_manager.filter(
            **{key.name: player_id}
        ).count()
        for key in keys_to_players()
    }


def lacking(player):
    return [column for column, rows in rows_of(player.pk).items() if not rows]


def test_a_download_has_every_section_and_deleting_leaves_no_row():
    alice = account("Alice")
    give_one_of_everything(alice)
    assert lacking(alice) == [], "Add the new model to give_one_of_everything."
    with CaptureQueriesContext(connection) as queries:
        export = download_of(alice)
    asked = " ".join(query["sql"] for query in queries)
    for key in keys_to_players():
        condition = f'"{key.model._meta.db_table}"."{key.column}" = {alice.pk}'
        assert condition in asked, f"No receiver of data_wanted reads {key}."
    assert [heading for heading, rows in export.items() if rows == []] == []
    assert "Ruder" not in str(export)
    player_id = alice.pk
    delete_player(alice)
    assert not any(rows_of(player_id).values())
    assert not League.objects.exists()


def test_a_merge_carries_everything_but_the_guests_tokens():
    guest, alice = create_guest(), account("Alice")
    give_one_of_everything(guest)
    merge_guest(guest, alice)
    # Only an account has had a recap or a medal, made an event, or had extra time in one.
    of_accounts = {"ShownRecap.player", "Award.player", "Event.maker", "ExtraTime.player"}
    ways_in = {"EmailAddress.user", "SocialAccount.user", "Authenticator.user", "Device.player"}
    assert set(lacking(alice)) == {"Token.player", *of_accounts, *ways_in}
    assert not any(rows_of(guest.pk).values())


def test_where_both_have_a_row_the_accounts_stands():
    guest, alice = create_guest(), account("Alice")
    room = open_room(alice, "tower")
    join_room(room.code, guest)
    seat = alice.seats.get()
    merge_guest(guest, alice)
    assert list(room.seats.all()) == [seat]


@pytest.mark.parametrize("days_later", [0, 2])
def test_a_guests_second_go_at_the_accounts_daily_is_no_best(clock, days_later):
    guest, alice = create_guest(), account("Alice")
    first = play_daily(alice, solve=1)
    play_daily(guest, solve=3)
    clock.shift(timedelta(days=days_later))
    merge_guest(guest, alice)
    assert alice.runs.count() == 2
    assert alice.runs.get(counting=True) == first
    assert best_score(alice, "tower") == first.score


def test_merging_or_deleting_twice_is_harmless():
    guest, alice = create_guest(), account("Alice")
    play_daily(guest, solve=1)
    for _ in range(2):
        merge_guest(guest, alice)
    assert alice.runs.count() == 1
    for copy in [Player.objects.get(), Player.objects.get()]:
        delete_player(copy)
    assert not Player.objects.exists()
