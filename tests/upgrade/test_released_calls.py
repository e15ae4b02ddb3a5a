"""Released names that are now wrappers, called under their old paths."""

import asyncio
import os
import re
from contextlib import closing
from datetime import timedelta

import httpx
import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import IntegrityError
from django.db.utils import ConnectionHandler
from games.actions.players import create_guest, merge_guest
from games.actions.race_ends import end_race_if_all_done, hold_unfinished_race
from games.inserting import insert_new
from games.queries.archive import ended_runs, ranked_runs
from games.queries.export import SECTIONS, export_player
from games.queries.races import racers_of
from games.schedule import every
from games.sockets.leaderboards import Feed
from games.workshop import Workshop

from games import hints
from games.accounts.signals import players_merged
from games.models import Day, Player, Race, Token
from games.staff.receivers import hand_over_roles
from tests.support.play import account, play_daily
from tests.support.rooms import open_room, start_race


def test_a_new_row_gets_its_id_and_reads_back_whole(db):
    player = Player(name="O'Neil", name_key="o-neil", is_guest=True)
    assert insert_new(player)
    stored = Player.objects.get(pk=player.pk)
    assert (stored.name, stored.is_guest, stored.created_at) == ("O'Neil", True, player.created_at)


def test_a_taken_row_fails_or_gives_way_as_asked(db):
    insert_new(Player(name="Ada", name_key="ada"))
    late = Player(name="Ada", name_key="ada")
    assert not insert_new(late, unless_taken=True)
    assert late.pk is None
    with pytest.raises(IntegrityError):
        insert_new(late)


@pytest.mark.parametrize(
    "read",
    [
        lambda run: ranked_runs(run.day).get().phase,
        lambda run: ended_runs(run.player, Day.objects.all())[0].phase,
        lambda run: export_player(run.player)["runs"][0]["phase"],
    ],
)
def test_the_old_queries_still_settle_what_they_read(db, clock, read):
    run = play_daily(account("Ada"), solve=1, resign=False)
    clock.shift(timedelta(days=1))
    assert read(run) == "finished"


def test_an_export_has_its_sections_and_a_player_their_keys(db):
    assert {heading for heading, _ in SECTIONS.values()} <= set(export_player(account("Ada")))
    assert Token._meta.get_field("player") in Player.foreign_keys()


def test_a_race_is_still_found_by_its_set(api, clock):
    start_race(*open_room(api, ["Ada", "Bob"]))
    race = Race.objects.get()
    end_race_if_all_done(race.puzzle_set_id)
    assert hold_unfinished_race(race.puzzle_set_id)
    clock.shift(timedelta(minutes=6))
    assert [racer.done for racer in racers_of([race])[race.puzzle_set_id]] == [True, True]
    assert not hold_unfinished_race(race.puzzle_set_id)


def test_a_hub_still_sends():
    async def heard():
        hub, news = hints.Hub(), asyncio.Event()
        hub.subscribe("topic", news.set)
        hub.send(topic="topic", unhurried=True)
        return await asyncio.wait_for(news.wait(), 30)

    assert asyncio.run(heard())


def test_a_feed_can_still_be_joined_and_left(transactional_db, clock):
    async def first_frame():
        feed = Feed.join("tower", "today", news := asyncio.Event())
        await feed.first_read.wait()
        feed.leave(news)
        return feed.frame

    assert '"board":"2026-12-25"' in asyncio.run(first_frame())
    assert not Feed.running


def test_a_workshop_still_moves_out():
    workshop = Workshop()
    workshop.move_out()
    assert workshop.run(os.getpid) != os.getpid()
    workshop.close()


def test_a_merge_still_moves_the_rows_of_another_app(db, request):
    # Django's admin stands in for a host's own app, which has no receiver.
    players_merged.disconnect(hand_over_roles)
    request.addfinalizer(lambda: players_merged.connect(hand_over_roles))
    guest, ada = create_guest(), account("Ada")
    LogEntry.objects.create(user=guest, action_flag=CHANGE)
    merge_guest(guest, ada)
    assert LogEntry.objects.get().user == ada


@pytest.mark.parametrize("name", ["js/review/replay.js", "css/replay.css"])
def test_the_replays_documented_addresses_lead_to_it(site, name):
    stub = httpx.get(f"{site.url}/static/{name}")
    [target] = re.findall(r'"(\.\./[^"]+)"', stub.text)
    assert len(httpx.get(stub.url.join(target)).raise_for_status().text) > 1000


def test_the_old_sqlite_engine_still_opens_a_database(tmp_path, django_db_blocker):
    engine = {"ENGINE": "config.sqlite", "NAME": tmp_path / "old.sqlite3"}
    database = ConnectionHandler({"default": engine})["default"]
    with django_db_blocker.unblock(), closing(database), database.cursor() as cursor:
        assert cursor.execute("SELECT 1 + 1").fetchall() == [(2,)]


def test_a_hosts_own_task_is_still_named_after_its_module(monkeypatch):
    monkeypatch.setattr("games.infra.schedule._periods", {})

    def sweep():
        return 0

    assert every(60)(sweep).name == f"{__name__}.sweep"
