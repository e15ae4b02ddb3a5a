from concurrent.futures import ThreadPoolExecutor
from datetime import date
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.db.models import Count

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.players import create_guest, sign_up
from games.dailies.actions.days import today
from games.divisions.actions import seating
from games.divisions.actions.turning import settled_table, turn_weeks
from games.divisions.models import Division, DivisionSeat
from games.moderation.actions.decisions import ban, unban
from tests.support.api import PASSWORD
from tests.support.divisions import AFTER_THE_TURN, MONDAY, field, mates, tiers
from tests.support.jobs import run_jobs
from tests.support.leaderboards import player_named, result
from tests.support.play import account, play_daily
from tests.support.staff import moderator


def sizes():
    turn_weeks("tower")
    divisions = Division.objects.order_by("pk").annotate(size=Count("seats"))
    return list(divisions.values_list("size", flat=True))


def test_the_first_ranked_daily_of_a_week_seats_an_account_once_in_that_game(db, clock):
    ada = account("Ada")
    assert settled_table(ada, "tower") is None
    play_daily(ada, solve=1)
    result(ada, 7, on=date(2026, 12, 24))
    assert (mates(ada), sizes(), settled_table(ada, "die")) == (["Ada"], [1], None)
    assert settled_table(ada, "tower").own.row.points == 9


def test_a_guest_is_seated_on_signing_up(db, clock):
    guest = create_guest()
    play_daily(guest, solve=1)
    assert settled_table(guest, "tower") is None
    assert mates(sign_up("Ada", PASSWORD, guest)) == ["Ada"]


def test_players_who_finish_at_once_fill_divisions_of_thirty(transactional_db, clock):
    today("tower")
    field(26)
    players = [player_named(f"late{number}") for number in range(8)]

    def finish(player):
        try:
            settled_table(result(player, 1), "tower")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(finish, players))
    assert sizes() == [30, 4]


def test_a_banned_player_leaves_the_table_and_comes_back_to_the_same_seat(db, clock):
    first, second, *_ = field(30)
    maud = moderator()
    ban(maud, first, "Cheating")
    assert mates(result("Late", 1)) == ["Late"]
    assert mates(second)[0] == "p1"
    unban(maud, first, "A mistake")
    assert (mates(second)[0], sizes()) == ("p0", [30, 1])


def test_a_deleted_player_takes_their_seat_with_them(db, clock):
    first, second = field(2)
    delete_player(first)
    assert (mates(second), DivisionSeat.objects.count()) == (["p1"], 1)


def upgrade():
    DivisionSeat.objects.all().delete()
    import_module("games.migrations.0017_first_divisions").seat_this_week(apps, None)


def test_an_upgrade_seats_this_weeks_players_and_opens_no_earlier_week(db, clock):
    players = field(45)
    result("Earlier", 5, on=date(2026, 12, 18))
    upgrade()
    result("Cleared late", 5, on=date(2026, 12, 20))
    assert (len(mates(players[-1])), sizes()) == (15, [30, 15])
    assert DivisionSeat.objects.count() == 45


def test_a_crowd_is_seated_by_a_job_and_the_reader_at_once(db, clock, monkeypatch):
    monkeypatch.setattr(seating, "PLAYERS_A_BATCH", 20)
    field(44)
    assert mates(result("Ada", 1)) == ["Ada"]
    run_jobs()
    assert sizes() == [30, 15]


def test_a_crowd_that_nobody_read_all_week_keeps_its_seats(db, clock, monkeypatch):
    monkeypatch.setattr(seating, "PLAYERS_A_BATCH", 5)
    players = field(10)
    clock.move_to(AFTER_THE_TURN)
    assert mates(result("Ada", 1, on=MONDAY)) == ["Ada"]
    run_jobs()
    assert tiers(players[:3]) == [2, 2, 1]
